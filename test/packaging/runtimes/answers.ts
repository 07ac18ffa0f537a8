// The ways in which a handler may end, for Next.js, Bun and Deno alike.
const CHUNK = new TextEncoder().encode('chunk');
const pause = () => new Promise((resolve) => setTimeout(resolve, 50));

function streamed(end: (body: ReadableStreamDefaultController) => void) {
  const start = (body: ReadableStreamDefaultController) => {
    body.enqueue(CHUNK);
    void pause().then(() => end(body));
  };
  return new Response(new ReadableStream({ start }));
}

export const ANSWERS: Record<string, () => Response | Promise<Response>> = {
  text: () => new Response('Hello'),
  json: () => Response.json({ made: true }, { status: 201 }),
  bytes: () => new Response(CHUNK),
  blob: () => new Response(new Blob(['a,b'], { type: 'text/csv' })),
  moved: () => Response.redirect('http://127.0.0.1/elsewhere', 303),
  stream: () => streamed((body) => body.close()),
  returned: () => new Response('Sorry', { status: 500 }),
  thrown: () => Promise.reject(new Error('Broken')),
  broken: () => streamed((body) => body.error(new Error('Broken'))),
  endless: () => streamed(() => {}),
};

export const userOf = (request: Request) => request.headers.get('x-user');
