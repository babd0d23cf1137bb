# From the root of a checkout: docker build -f deploy/Dockerfile -t mobwright .
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# Installing builds it too.
RUN npm ci --include=dev --no-audit --no-fund && npm pack --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /source/mobwright-*.tgz ./
RUN npm install --no-audit --no-fund ./mobwright-*.tgz pg@8 ioredis@6 @socket.io/redis-streams-adapter@0.3 \
  && rm mobwright-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node /data
USER node
# Your packs go here, and so does an SQLite file.
WORKDIR /data
EXPOSE 3001
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:3001/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# No shell and no npm in between, so that SIGTERM reaches the server.
ENTRYPOINT ["node", "/app/node_modules/mobwright/dist/cli/main.js", "serve", "--host", "0.0.0.0"]
