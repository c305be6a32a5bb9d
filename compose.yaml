# `docker compose up` serves a class on port 8000 of this machine. See docs/classroom.md.
services:
  cartlens:
    build: .
    image: cartlens
    pull_policy: never
    ports:
      - "8000:8000" # "127.0.0.1:8000:8000" keeps it to this machine
    environment:
      # The address that students type; Share and Present put it in their links and QR codes.
      CARTLENS_PUBLIC_URL: ${CARTLENS_PUBLIC_URL:-}
      # CARTLENS_SAMPLES_DIR: /samples
      # CARTLENS_NO_UPLOADS: "true"
    volumes:
      - data:/data
      # - ./my-tables:/samples:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
