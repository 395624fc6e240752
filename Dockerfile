# The room alone. deploy/compose.yaml puts Caddy in front of it, and docs/online.md says how to use both.
FROM python:3.13-slim

WORKDIR /usr/src/backroom
COPY requirements requirements
RUN python3 -m venv /opt/backroom \
    && /opt/backroom/bin/pip install --no-cache-dir --only-binary :all: \
        --requirement requirements/run.txt --constraint requirements/test.txt psycopg psycopg-binary
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN /opt/backroom/bin/pip install --no-cache-dir --no-deps .

# A new volume takes its owner from the folder that it is mounted on.
RUN install -d -m 700 -o 10001 -g 10001 /data /cache /backups
USER 10001:10001
VOLUME /data /cache /backups
ENV PATH=/opt/backroom/bin:$PATH \
    HOME=/data \
    BACKROOM_DB=sqlite:////data/room.db \
    BACKROOM_CACHE=/cache \
    BACKROOM_BACKUPS=/backups
WORKDIR /data

EXPOSE 8000
# The first start compiles the engine.
HEALTHCHECK --interval=15s --start-period=15m \
    CMD ["python3", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["backroom", "serve", "--host", "0.0.0.0", "--port", "8000"]
