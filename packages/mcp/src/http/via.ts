/** Marks this process's requests, so that a gateway that is its own server is noticed. */
export const VIA = `1.1 personakit-${Math.random().toString(36).slice(2)}`;
