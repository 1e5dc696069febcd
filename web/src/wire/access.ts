/* The daemon's token: asked for once, and then kept by the browser. */
const STORED = "playfield.token";
const UNAUTHORIZED = 401;

export interface Access {
    read_only: boolean;
    subprotocol: string;
}

/** Resolves to what the user enters. */
export type TokenPrompt = (wasRefused: boolean) => Promise<string>;

/** No header can carry any other text, and no daemon has such a token. */
function isPlain(token: string): boolean {
    return /^[ -~]+$/.test(token);
}

/** Rejects if the daemon cannot be reached, or turns the page away for another reason. */
export async function gainAccess(ask: TokenPrompt): Promise<Access> {
    let token = localStorage.getItem(STORED) ?? "";
    for (;;) {
        const headers: HeadersInit = isPlain(token) ? { Authorization: `Bearer ${token}` } : {};
        const response = await fetch("/access", { headers });
        if (response.status !== UNAUTHORIZED) {
            const access = (await response.json()) as Access;
            localStorage.setItem(STORED, token);
            return access;
        }
        token = (await ask(token !== "")).trim();
    }
}

export function hasToken(): boolean {
    return Boolean(localStorage.getItem(STORED));
}

export function forgetToken(): void {
    localStorage.removeItem(STORED);
}
