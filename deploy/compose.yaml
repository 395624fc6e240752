# The room behind Caddy. ./with-docker writes .env beside this file, and starts them.
name: backroom

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates its files

services:
  room:
    <<: *service
    build: ..
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    environment:
      BACKROOM_URL: https://${BACKROOM_DOMAIN:?Run ./with-docker with the domain name}
      BACKROOM_KEEP_BACKUPS: ${BACKROOM_KEEP_BACKUPS:-14}
      # The room publishes no port, so whatever reaches it has come through Caddy.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
      - cache:/cache
      - backups:/backups

  caddy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      BACKROOM_DOMAIN: ${BACKROOM_DOMAIN}
      BACKROOM_UPSTREAM: room:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  cache:
  backups:
  certificates:
