"""Where the server can be reached, found without asking anyone outside this machine.

On a network, Streamlit's own greeting asks a web service for the machine's public address. So
`.streamlit/config.toml` turns that greeting off, and `announce` stands in for it.
"""

import ipaddress
import socket

import psutil
import streamlit as st
from streamlit import net_util

EVERY_INTERFACE = ("0.0.0.0", "::")


def announce() -> None:
    hosts = [listening_host()]
    if hosts[0] in EVERY_INTERFACE:
        hosts = ["localhost", *_network_addresses()]
    print("\n  embedlab is running at:", *map(url_of, hosts), sep="\n    ", end="\n\n", flush=True)


def forgo_public_address() -> None:
    """Streamlit also asks that web service whenever a page of another site tries to connect."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def listening_host() -> str:
    return st.get_option("server.address") or EVERY_INTERFACE[0]


def url_of(host: str) -> str:
    """The address of the landing page, which ends in a slash."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    if ":" in host:  # An IPv6 address.
        host = f"[{host}]"
    root = f"{scheme}://{host}:{st.get_option('server.port')}/"
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{root}{path}/" if path else root


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _network_addresses() -> list[str]:
    return [
        entry.address
        for interface in psutil.net_if_addrs().values()
        for entry in interface
        if entry.family == socket.AF_INET and not is_loopback(entry.address)
    ]
