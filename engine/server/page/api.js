// Talks to the server. The addresses are relative, so that a proxy can put the page under any path.

/** The server's refusal. Its status is 0 if the server couldn't be reached. */
class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * The headers that say who is asking.
 * @type {Record<string, string>}
 */
let callerHeaders = {};

/** The name of the assignment that the page shows. Each request names it, unless its own query does. */
let assignmentName = new URLSearchParams(location.search).get('assignment') ?? '';

/** @param {string} route It may have a query of its own. */
function addressOf(route) {
  const [path, text] = route.split('?');
  const parameters = new URLSearchParams(text);
  if (!parameters.has('assignment')) parameters.set('assignment', assignmentName);
  return `api/${path}?${parameters}`;
}

/** @param {Iterable<File>} files */
function formWith(files) {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return form;
}

/**
 * Returns the JSON that the route answers, or throws an ApiError.
 * @param {string} method @param {string} route @param {FormData | object} [body]
 * @returns {Promise<any>}
 */
async function api(method, route, body) {
  const content = body instanceof FormData ? body : body && JSON.stringify(body);
  const response = await fetch(addressOf(route), { method, body: content, headers: callerHeaders }).catch(() => null);
  const json = await response?.json().catch(() => null);
  if (response?.ok && json) return json;
  if (response?.status === 401) showSignedOut(json?.error ?? '');
  if (json?.error) throw new ApiError(response?.status ?? 0, json.error);
  throw response?.status === 413
    ? new ApiError(413, 'This upload is too large. Send only the files that your strategy needs.')
    : new ApiError(0, 'The server can’t be reached. Check your connection, and try again.');
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Keeps asking a route while the page is visible, and calls `show` when the answer changes.
 * `show` returns how many milliseconds to wait from then on, or Infinity to stop.
 * Returns a function that asks again at once.
 * @template T
 * @param {string | (() => string)} route @param {AbortSignal} signal @param {(json: T) => number} show
 * @param {(reason: string) => void} [showMissing] It is called if the route's subject doesn't exist.
 */
function watchRoute(route, signal, show, showMissing) {
  let shown = '';
  let pause = 3000;
  let timer = 0;
  let latest = 0;
  async function ask() {
    clearTimeout(timer);
    if (signal.aborted || (document.hidden && shown)) return;
    const mine = ++latest;
    let wait = 3000;
    try {
      const json = await api('GET', typeof route === 'string' ? route : route());
      if (signal.aborted || mine !== latest) return;
      showNotice('#connection', '');
      const text = JSON.stringify(json);
      if (text !== shown) pause = show(json);
      shown = text;
      wait = pause;
    } catch (error) {
      if (signal.aborted || mine !== latest) return;
      if (showMissing && error instanceof ApiError && error.status === 404) {
        shown = '';
        showMissing(error.message);
      } else {
        const isOffline = error instanceof ApiError && error.status === 0;
        showNotice('#connection', isOffline
          ? 'The server can’t be reached, so this page may be out of date. It keeps trying by itself.'
          : messageOf(error));
      }
    }
    if (wait !== Infinity) timer = setTimeout(ask, wait);
  }
  document.addEventListener('visibilitychange', ask, { signal });
  ask();
  return ask;
}
