// The servers that tests talk to. Each listens on loopback, and stops when the test that started it
// ends, or the file if no test did.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener, request } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { after } from "node:test";

/** Starts the real binary and returns its origin. */
export async function startTilepath(...options: string[]): Promise<string> {
  const binary = process.env.TILEPATH_BINARY ?? "build/tilepath";
  const server = spawn(binary, ["serve", "--port", "0", "--log-level", "off", ...options], {
    stdio: ["ignore", "inherit", "pipe"],
  });
  await once(server, "spawn");
  after(() => server.kill());

  for await (const line of createInterface(server.stderr)) {
    const origin = line.match(/^tilepath is listening on (\S+)/)?.[1];
    if (origin) return origin;
    console.error(line);
  }
  throw new Error(`${binary} stopped before it listened`);
}

/** Serves one page, on an origin of its own. */
export function startSite(html: string): Promise<string> {
  return listen((_, response) => response.setHeader("Content-Type", "text/html").end(html));
}

/** Serves `origin` under `prefix`, and nothing outside it. Returns the prefixed address. */
export async function startProxy(origin: string, prefix: string): Promise<string> {
  const proxy = await listen((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    const forwarded = request(origin + url.slice(prefix.length), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    return incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  });
  return proxy + prefix;
}

async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
