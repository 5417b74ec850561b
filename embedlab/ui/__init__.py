"""The Streamlit front end; the scripts in pages/ are made from these parts."""
