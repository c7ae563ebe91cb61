// `loopback_relay.ts PORT SOCKET_PATH PROGRAM [ARGS]` runs PROGRAM, and meanwhile relays connections
// from 127.0.0.1:PORT to the Unix socket SOCKET_PATH, which is reachable from any network namespace.

const TIMEOUT_MS = 120_000;

const [port, socketPath, program, ...args] = Deno.args;
const listener = Deno.listen({ hostname: "127.0.0.1", port: Number(port) });

async function relayConnection(client: Deno.Conn): Promise<void> {
  const server = await Deno.connect({ transport: "unix", path: socketPath });
  await Promise.allSettled([
    client.readable.pipeTo(server.writable),
    server.readable.pipeTo(client.writable),
  ]);
}

new Deno.Command(program, { args, signal: AbortSignal.timeout(TIMEOUT_MS) }).spawn().status
  .then(({ code }) => Deno.exit(code));
for await (const client of listener) relayConnection(client);
