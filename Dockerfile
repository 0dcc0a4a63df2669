FROM node:22-bookworm-slim AS console
WORKDIR /source/ui
COPY ui/package.json ui/package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY ui ./
RUN npm run build

FROM rust:1.95-bookworm AS binary
WORKDIR /source
COPY . ./
COPY --from=console /source/ui/dist /console
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    BROKERDECK_CONSOLE_DIR=/console cargo build --locked --release \
    && cp target/release/brokerdeck /brokerdeck

# It holds no PostgreSQL, so every command needs BROKERDECK_DATABASE_URL.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 brokerdeck \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/brokerdeck --shell /usr/sbin/nologin brokerdeck \
    && install --directory --owner 10001 --group 10001 --mode 700 /var/lib/brokerdeck
COPY --from=binary /brokerdeck /usr/local/bin/brokerdeck
COPY LICENSE /usr/share/doc/brokerdeck/LICENSE
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV BROKERDECK_LISTEN=0.0.0.0:8080 BROKERDECK_DATA_DIR=/var/lib/brokerdeck
EXPOSE 8080
ENTRYPOINT ["brokerdeck"]
CMD ["serve"]
