// The poorest web host: it knows few types, and sends no other header.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript" };

/** `asked` has each path. `meddle` may answer a request in its place, and then returns true. */
export async function hostFolder(root) {
  const host = { asked: [], meddle: () => false };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.url).pathname.replace(/\/$/, "/index.html");
    host.asked.push(path);
    if (host.meddle(path, response)) return;
    const bytes = await readFile(join(root, path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(path)] ?? "text/plain" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}
