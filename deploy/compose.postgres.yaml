# Adds a Postgres for the history. docs/running/postgres.md says how to point the gateway at it.
services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pinky
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password for Postgres in .env}
    volumes:
      - history:/var/lib/postgresql/data
    restart: unless-stopped

  pinky:
    # So that Postgres stops last, and takes the tasks' endings.
    depends_on:
      - postgres

volumes:
  history:
