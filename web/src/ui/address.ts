/* Choices that live in the address, so that a link or a reload keeps them. */

export function queryValue(key: string): string | null {
    return new URLSearchParams(location.search).get(key);
}

/** False takes the key out. */
export function setQueryValue(key: string, value: string | false): void {
    const address = new URL(location.href);
    if (value) {
        address.searchParams.set(key, value);
    } else {
        address.searchParams.delete(key);
    }
    history.replaceState(null, "", address);
}
