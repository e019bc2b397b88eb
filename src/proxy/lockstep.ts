const FIRST_WAIT_MS = 3000;
const WAIT_MS = 750;

export interface Pace {
  /** Resolves once the other run has come as far, has ended, or has kept us waiting too long. */
  step(): Promise<void>;
  end(): void;
}

/** Makes two runs advance together, so that their requests interleave as they do in an overlap. */
export function lockstep(): [Pace, Pace] {
  const reached: [number, number] = [0, 0];
  const waiting = new Set<() => void>();
  const advance = (side: 0 | 1, to: number) => {
    reached[side] = to;
    for (const check of [...waiting]) check();
  };
  const pace = (side: 0 | 1, other: 0 | 1): Pace => ({
    step: () =>
      new Promise((resolve) => {
        const mine = reached[side] + 1;
        const release = () => {
          clearTimeout(timer);
          waiting.delete(check);
          resolve();
        };
        const check = () => reached[other] >= mine && release();
        const timer = setTimeout(release, mine === 1 ? FIRST_WAIT_MS : WAIT_MS);
        waiting.add(check);
        advance(side, mine);
      }),
    end: () => advance(side, Number.POSITIVE_INFINITY),
  });
  return [pace(0, 1), pace(1, 0)];
}
