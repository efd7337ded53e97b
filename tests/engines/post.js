// Draws each job of jobs.json, and posts the canvas's pixels or the first error.
export const post = (answer) => fetch('/', { method: 'POST', body: JSON.stringify(answer) });
console.error = (...words) => post({ error: words.join(' ') });
addEventListener('error', (event) => post({ error: event.error?.stack ?? event.message }));
addEventListener('unhandledrejection', (event) => post({ error: String(event.reason?.stack ?? event.reason) }));

export async function drawEach(canvas, draw) {
  const pictures = [];
  for (const job of await (await fetch('jobs.json')).json()) {
    await draw(job);
    pictures.push(canvas.toDataURL());
  }
  post({ pictures });
}
