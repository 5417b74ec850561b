"""What every page looks like: its tab's title and icon, the logo and the styles."""

from pathlib import Path

import streamlit as st

from embedlab.web.live import source


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


# An icon from Streamlit's own set would be fetched from an outside font host.
_ICON = _read("icon.svg")
_LOGO = _read("logo.svg")
_STYLES = f"<style>{_read('style.css')}{source('live.css')}</style>"


def set_up(page_title: str) -> None:
    st.set_page_config(page_title=f"{page_title} · embedlab", page_icon=_ICON, layout="wide")
    st.logo(_LOGO, size="large")
    st.html(_STYLES)
