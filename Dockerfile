FROM python:3.11-slim

# Kernels are compiled for any processor of this architecture, so the cache holds on every machine.
ENV NUMBA_CACHE_DIR=/opt/kernels \
    NUMBA_CPU_NAME=generic \
    PATH=/opt/cartlens/bin:$PATH

COPY pyproject.toml constraints.txt /source/
COPY app /source/app
COPY core /source/core
RUN python -m venv /opt/cartlens \
    && pip install --no-cache-dir --disable-pip-version-check -c /source/constraints.txt /source \
    && rm -r /source \
    && python -c "from core.warm_up import warm_up; warm_up()" \
    && chmod -R a+rX /opt/kernels \
    && install -d -m 1777 /data

ENV CARTLENS_HOST=0.0.0.0 \
    CARTLENS_PORT=8000 \
    CARTLENS_DATA_DIR=/data \
    CARTLENS_NO_BROWSER=1

USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s CMD ["python", "-c", \
    "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['CARTLENS_PORT'])); server.request('GET', '/healthz'); exit(server.getresponse().status != 200)"]
CMD ["cartlens"]
