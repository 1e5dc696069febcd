/** Figures that change more often than this cannot be read. */
export const READABLE_MS = 200;

/**
 * Returns a function that has `paint` called at a coming display refresh, at most once every
 * `intervalMs`. Requests merge, and the last one is never lost.
 */
export function paced(paint: () => void, intervalMs = 0): () => void {
    let waiting = false;
    let due = 0;
    const run = (): void => {
        waiting = false;
        due = performance.now() + intervalMs;
        paint();
    };
    return () => {
        if (waiting) {
            return;
        }
        waiting = true;
        const delay = due - performance.now();
        if (delay > 0) {
            setTimeout(() => requestAnimationFrame(run), delay);
        } else {
            requestAnimationFrame(run);
        }
    };
}
