"""The release. Written here, since the app also runs from a checkout that was never installed."""

RELEASE = "0.1.0"
