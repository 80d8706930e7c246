# A public site with HTTPS. Set SIGNARY_DOMAIN and POSTGRES_PASSWORD in `.env`; see docs/hosting.md.
name: signary

x-signary: &signary
  build: .
  restart: unless-stopped
  init: true # as process 1, the job worker would ignore the signal to stop
  environment:
    DATABASE_URL: postgres://signary:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@database/signary
    SIGNARY_HOSTS: ${SIGNARY_DOMAIN:?set it in .env}
    SIGNARY_PROXIES: "1"
  volumes:
    - data:/data

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: signary
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username signary
      interval: 5s
      start_period: 60s

  web:
    <<: *signary
    command: signary serve --host 0.0.0.0 --no-jobs
    depends_on:
      database:
        condition: service_healthy

  jobs:
    <<: *signary
    command: signary work
    healthcheck:
      disable: true # the image's own asks a web server
    depends_on:
      web:
        condition: service_healthy

  https:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${SIGNARY_DOMAIN} --to web:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    depends_on:
      - web

volumes:
  certificates:
  data:
  database:
