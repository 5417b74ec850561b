# A server for a class. docs/hosting.md says how to run it.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --prefer-binary /src \
    && useradd --create-home --uid 1000 embedlab \
    && install --directory --owner embedlab /data

USER embedlab
WORKDIR /data
VOLUME /data
ENV EMBEDLAB_HOME=/data NUMBA_CACHE_DIR=/data/kernels

EXPOSE 8501
CMD ["embedlab", "app", "--host", "0.0.0.0", "--port", "8501"]
