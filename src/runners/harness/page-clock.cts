// `installPageClock` is sent to the browser as source text, so it may use only its arguments and the DOM.

/** Times are by `Date.now()`. */
export interface PageClock {
  /**
   * When the next timer is due, or undefined where something other than a timer could still change the page. An open
   * socket or event stream could, unless it is known to be `drained`.
   */
  nextTimer(drained: boolean): Promise<number | undefined>;
  /** How many messages have gone either way over the sockets that are open. */
  messages(): number;
  /** When the pointer, a key or a value last reached the page, by the real clock. */
  lastInput(): number;
  /** Fires the timers that are due by then, and stops after the first that has an effect. Gives the time reached. */
  runTo(time: number): Promise<number>;
  /** Lets the clock go on from where it stands, without waiting for the real one. */
  resume(): void;
}

/**
 * Keeps account of the page's timers and of its other unfinished work. Nothing changes until `runTo` is called. The
 * page's clock then stands at the time reached until the real clock has caught up.
 */
export function installPageClock(key: string, hotReload: RegExp): void {
  type Method = (...args: unknown[]) => unknown;
  interface Timer {
    due: number;
    every?: number;
    native: number;
    run(): void;
  }
  const startTimer = window.setTimeout.bind(window);
  const stopTimer = window.clearTimeout.bind(window);
  const nextFrame = window.requestAnimationFrame.bind(window);
  const { now: realNow } = Date;
  const channel = new MessageChannel();
  const post = channel.port2.postMessage.bind(channel.port2);

  let [offset, reached] = [0, 0];
  const lead = () => Math.max(0, reached - realNow() - offset);
  const now = () => Math.max(realNow() + offset, reached);

  const timers = new Map<unknown, Timer>();
  const unfinished = new Set<unknown>();
  const roots: (Document | ShadowRoot)[] = [document];
  const streams = new Map<EventSource | WebSocket, number>();
  let effects = 0;
  let effectsSeen = -1;
  let unknowable = false;
  const noteEffect = () => {
    effects += 1;
  };
  const giveUp = () => {
    unknowable = true;
  };

  /** A proxy keeps the name, length and look of a built-in function. */
  const wrap = (path: string, around: (real: Method, args: unknown[], self?: object) => unknown) => {
    const names = path.split('.');
    const name = names.pop() ?? '';
    const owner = names.reduce<object | undefined>((object, part) => object && Reflect.get(object, part), window);
    const original = owner && (Reflect.get(owner, name) as Method | undefined);
    if (!owner || !original) return;
    const proxy = new Proxy(original, {
      apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), args, self),
      construct: (target, args, type) => around((...given) => Reflect.construct(target, given, type), args) as object,
    });
    if (original.prototype?.constructor === original) original.prototype.constructor = proxy;
    Reflect.set(owner, name, proxy);
  };
  const after = <T,>(paths: string, note: (result: T) => void) => {
    for (const path of paths.split(/\s+/)) {
      wrap(path, (real, args) => {
        const result = real(...args);
        note(result as T);
        return result;
      });
    }
  };
  const until = (target: EventTarget, ...events: string[]) => {
    unfinished.add(target);
    for (const event of events) target.addEventListener(event, () => unfinished.delete(target) && noteEffect());
  };

  wrap('Date.now', now);
  wrap('Date', (real, args) => (args.length === 0 && now() > realNow() ? real(now()) : real(...args)));
  let lastReading = 0;
  wrap('Performance.prototype.now', (real) => {
    lastReading = Math.max(lastReading, (real() as number) + offset + lead());
    return lastReading;
  });

  const arm = (id: unknown, timer: Timer) => {
    stopTimer(timer.native);
    timer.native = startTimer(() => fire(id, timer), timer.due - realNow() - offset);
  };
  const fire = (id: unknown, timer: Timer) => {
    stopTimer(timer.native);
    if (timer.every === undefined) timers.delete(id);
    else arm(id, Object.assign(timer, { due: now() + timer.every }));
    timer.run();
  };
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(name, (real, [callback, delay, ...args]) => {
      if (typeof callback !== 'function') {
        giveUp();
        return real(callback, delay, ...args);
      }
      const wait = Math.max(1, (delay as number) | 0);
      const every = name === 'setInterval' ? wait : undefined;
      const tick = () => {
        if (every === undefined) timers.delete(id);
        timer.due = now() + wait;
        timer.run();
      };
      const id = real(tick, delay) as number;
      const timer: Timer = { due: now() + wait, every, native: id, run: () => callback.apply(window, args) };
      timers.set(id, timer);
      if (lead() > 0) arm(id, timer);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(name, (real, [id]) => {
      stopTimer(timers.get(Number(id))?.native);
      timers.delete(Number(id));
      return real(id);
    });
  }
  for (const name of ['AnimationFrame', 'IdleCallback']) {
    wrap(`request${name}`, (real, [callback, ...options]) => {
      if (typeof callback !== 'function') return real(callback, ...options);
      const run = (...args: unknown[]) => {
        unfinished.delete(name + id);
        noteEffect();
        callback(...args);
      };
      const id = real(run, ...options) as number;
      unfinished.add(name + id);
      return id;
    });
    wrap(`cancel${name}`, (real, [id]) => {
      unfinished.delete(name + id);
      return real(id);
    });
  }

  const methods = (owner: string, names: string) => names.replace(/\w+/g, `${owner}.$&`);
  const promising = [
    'fetch createImageBitmap Scheduler.prototype.postTask Scheduler.prototype.yield HTMLImageElement.prototype.decode',
    'FontFace.prototype.load LockManager.prototype.request Permissions.prototype.query IDBFactory.prototype.databases',
    methods('Response.prototype', 'json text blob arrayBuffer bytes formData'),
    methods('Blob.prototype', 'text arrayBuffer bytes'),
    methods('ReadableStreamDefaultReader.prototype', 'read'),
    methods('WebAssembly', 'compile compileStreaming instantiate instantiateStreaming'),
    methods('SubtleCrypto.prototype', 'encrypt decrypt sign verify digest generateKey deriveKey deriveBits'),
    methods('SubtleCrypto.prototype', 'importKey exportKey wrapKey unwrapKey'),
    methods('Clipboard.prototype', 'read readText write writeText'),
    methods('CookieStore.prototype', 'get getAll set delete'),
    methods('CacheStorage.prototype', 'open match has keys delete'),
    methods('Cache.prototype', 'match matchAll add addAll put keys delete'),
  ];
  // Only other work can fill a stream that the page's script made, and some frameworks leave those open for good.
  const scripted = new WeakSet<object>();
  after<object>('ReadableStream', (stream) => scripted.add(stream));
  wrap('ReadableStream.prototype.getReader', (real, args, stream) => {
    const reader = real(...args) as object;
    if (stream && scripted.has(stream)) scripted.add(reader);
    return reader;
  });
  for (const path of promising.join(' ').split(' ')) {
    wrap(path, (real, args, self) => {
      const promise = real(...args) as Promise<unknown>;
      if ('endless' in promise || (self && scripted.has(self))) return promise.finally(noteEffect);
      unfinished.add(promise);
      // The page gets the derived promise, so that a rejection that it does not handle is still reported.
      return promise.finally(() => unfinished.delete(promise) && noteEffect());
    });
  }
  const countMessage = (socket: WebSocket) => {
    if (streams.has(socket)) streams.set(socket, (streams.get(socket) ?? 0) + 1);
    noteEffect();
  };
  after<EventSource>('EventSource', (stream) => streams.set(stream, 0));
  wrap('WebSocket', (real, args) => {
    const socket = real(...args) as WebSocket;
    if (!hotReload.test(args.join(' '))) streams.set(socket, 0);
    socket.addEventListener('message', () => countMessage(socket));
    return socket;
  });
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply(send, socket, args) {
      countMessage(socket);
      return Reflect.apply(send, socket, args);
    },
  });
  // A reader is at work only once it reads. Zone.js, which Angular loads, makes one just to list its members.
  for (const form of ['Text', 'DataURL', 'ArrayBuffer', 'BinaryString']) {
    wrap(`FileReader.prototype.readAs${form}`, (real, args, reader) => {
      real(...args);
      until(reader as FileReader, 'loadend');
    });
  }
  after<AbortSignal>('AbortSignal.timeout', (signal) => until(signal, 'abort'));
  after<IDBTransaction>('IDBDatabase.prototype.transaction', (work) => until(work, 'complete', 'abort'));
  after<IDBRequest>(methods('IDBFactory.prototype', 'open deleteDatabase'), (work) => until(work, 'success', 'error'));
  after('MessagePort.prototype.postMessage XMLHttpRequest.prototype.send Navigator.prototype.sendBeacon', noteEffect);
  after(
    `open Worker SharedWorker ServiceWorkerContainer.prototype.register RTCPeerConnection WebTransport WebSocketStream
    AudioContext HTMLMediaElement.prototype.play HTMLCanvasElement.prototype.toBlob Temporal.Now.instant
    Geolocation.prototype.getCurrentPosition Geolocation.prototype.watchPosition MediaDevices.prototype.getUserMedia
    StorageManager.prototype.getDirectory CredentialsContainer.prototype.get CredentialsContainer.prototype.create`,
    giveUp,
  );

  const observer = new MutationObserver(noteEffect);
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  observer.observe(document, everything);
  after<ShadowRoot>('Element.prototype.attachShadow', (root) => {
    roots.push(root);
    observer.observe(root, everything);
  });
  for (const event of ['message', 'scroll', 'storage', 'input', 'keydown', 'pointerdown', 'pointerup', 'focusin'])
    addEventListener(event, noteEffect, { capture: true, passive: true });
  let [lastInput, pointer] = [0, '0,0'];
  const noteInput = (event: Event) => {
    const was = pointer;
    if (event instanceof PointerEvent) pointer = `${event.clientX},${event.clientY}`;
    // After a layout, the browser itself reports the resting pointer as having moved.
    if (event.isTrusted && (event.type !== 'pointermove' || pointer !== was)) lastInput = realNow();
  };
  for (const event of ['pointermove', 'pointerdown', 'keydown', 'input'])
    addEventListener(event, noteInput, { capture: true, passive: true });
  // A new tab or document is on its way before Playwright hears of it.
  const opensTab = (event: Event) =>
    event.composedPath().some((node) => node instanceof Element && node.matches('a[target], form[target]'));
  for (const event of ['click', 'submit']) addEventListener(event, (each) => opensTab(each) && giveUp(), true);
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) =>
    Reflect.get(event, 'destination').sameDocument ? noteEffect() : giveUp(),
  );

  // A spinner turns for ever, so waiting for its end shows nothing. Something that blinks may yet be seen.
  const isSpinner = (effect: AnimationEffect | null) =>
    effect instanceof KeyframeEffect &&
    effect.getComputedTiming().iterations === Number.POSITIVE_INFINITY &&
    !effect.getKeyframes().some((frame) => 'visibility' in frame || 'display' in frame);
  const mayMatter = ({ playState, effect }: Animation) => playState === 'running' && !isSpinner(effect);
  const isMoving = (root: Document | ShadowRoot) =>
    root.getAnimations().some(mayMatter) ||
    [...root.querySelectorAll<HTMLMediaElement>('audio, video')].some(({ paused }) => !paused) ||
    root.querySelector('meta[http-equiv="refresh" i], marquee, animate, set') !== null;
  const openStreams = () => [...streams].filter(([stream]) => stream.readyState !== stream.CLOSED);
  const isBusy = (drained: boolean) =>
    unknowable ||
    unfinished.size > 0 ||
    document.readyState !== 'complete' ||
    openStreams().some(([stream]) => !drained || stream.readyState !== stream.OPEN) ||
    roots.some(isMoving);
  const nextTask = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      post(0);
    });
  const earliest = () => [...timers].sort(([, a], [, b]) => a.due - b.due)[0];

  const clock: PageClock = {
    messages: () => openStreams().reduce((sum, [, count]) => sum + count, 0),
    lastInput: () => lastInput,
    async nextTimer(drained) {
      if (isBusy(drained)) return undefined;
      if (effects !== effectsSeen) {
        // Observers of size and visibility answer a change only as it is drawn.
        effectsSeen = effects;
        await new Promise((resolve) => nextFrame(() => nextFrame(resolve)));
      }
      await nextTask();
      if (effects !== effectsSeen || isBusy(drained)) return undefined;
      return earliest()?.[1].due ?? Number.POSITIVE_INFINITY;
    },
    async runTo(time) {
      for (let next = earliest(); next && next[1].due <= time; next = earliest()) {
        if (effects !== effectsSeen || unknowable || unfinished.size > 0) break;
        reached = Math.max(reached, next[1].due);
        try {
          fire(...next);
        } catch (error) {
          reportError(error);
        }
        await nextTask();
      }
      return reached;
    },
    resume() {
      offset += lead();
      for (const [id, timer] of timers) arm(id, timer);
    },
  };
  Object.defineProperty(window, key, { value: clock });
}
