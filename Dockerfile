FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir /source \
    && useradd --create-home wngraph \
    && install --directory --owner wngraph /data

USER wngraph
ENV WNGRAPH_HOME=/data
ENTRYPOINT ["wngraph"]
