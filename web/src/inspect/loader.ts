import type { Context } from "../context";

/** Runs one load at a time, and of those asked for meanwhile only the last. */
export class Loader {
    private next: (() => Promise<unknown>) | undefined;
    private busy = false;

    constructor(
        private readonly context: Context,
        private readonly action: string,
    ) {}

    ask(load: () => Promise<unknown>): void {
        this.next = load;
        if (!this.busy) {
            void this.work();
        }
    }

    private async work(): Promise<void> {
        this.busy = true;
        for (let load; (load = this.next);) {
            this.next = undefined;
            await this.context.attempt(this.action, load());
        }
        this.busy = false;
    }
}
