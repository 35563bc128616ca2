import { createServer } from "vite";

/** Starts Vite's dev server on loopback, as a new project has it, but for a script in its page and a route. */
export async function serveWithVite(script, route, handle) {
  const vite = await createServer({
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0, watch: null },
    plugins: [
      {
        name: "report",
        transformIndexHtml: (page) => page + script,
        configureServer(server) {
          server.middlewares.use(route, handle);
        },
      },
    ],
  });
  await vite.listen();
  return { address: () => vite.httpServer.address(), close: () => vite.close() };
}
