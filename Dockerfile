FROM node:26-slim AS build
WORKDIR /pawl
COPY . .
RUN npm ci && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /pawl
COPY --from=build /pawl/package.json ./
COPY --from=build /pawl/node_modules node_modules
COPY --from=build /pawl/dist dist
COPY --from=build /pawl/drizzle drizzle
COPY --from=build /pawl/openapi openapi
# Holds the embedded database when DATABASE_URL is not set.
RUN install -d -o node -g node /data
VOLUME /data
USER node
ENV HOST=0.0.0.0 PORT=3000 PAWL_DATA_DIR=/data NODE_ENV=production
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["serve"]
