# Added to compose.yaml by ./with-docker --postgresql, to keep the room in PostgreSQL.
services:
  room:
    environment:
      BACKROOM_DB: postgresql://backroom:${POSTGRES_PASSWORD:?Run ./with-docker with --postgresql}@postgresql/backroom
    depends_on:
      postgresql:
        condition: service_healthy

  postgresql:
    image: postgres:17
    restart: unless-stopped
    logging:
      driver: local
    environment:
      POSTGRES_USER: backroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # By TCP, since while it makes a new database it answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=backroom]
      interval: 5s
      start_period: 2m
    volumes:
      - postgresql:/var/lib/postgresql/data

volumes:
  postgresql:
