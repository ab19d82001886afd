"""Keeping users' text literal where Streamlit renders Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~$&!=]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# Links, emoji, icons and arrows are found after escapes are resolved, so an invisible joiner must break them up.
_FOUND_LATER = re.compile(r"(:|@|www|-(?=[->])|<(?=[-=])|[>~](?==))(?=\S)", re.IGNORECASE)


def plain(text: str) -> str:
    """For labels, captions, alerts, radio options and tables. Select boxes and `st.text` are literal already."""
    return _MARKUP.sub(r"\\\g<0>", _FOUND_LATER.sub("\\1\u2060", " ".join(text.split())))
