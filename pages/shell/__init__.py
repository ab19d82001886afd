"""What the screens share: navigation, the sidebar, per-visitor state and the chart wrapper."""
