// Posts what a page draws in the same turn that it adds its canvas. A timed screenshot can come before that.
import { post } from './post.js';

new MutationObserver((_, observer) => {
  const canvas = document.querySelector('canvas');
  if (canvas) {
    observer.disconnect();
    post({ pictures: [canvas.toDataURL()] });
  }
}).observe(document.body, { childList: true });
