// Where the page finds itself: under the service or on a static site, and whole or in a frame.

/**
 * What `kenken-cp site` wrote into the page, or null under the service: the owner's `title`,
 * `language` and `spoilers`; `hasList`; the `first` puzzle; the `levels` of each size; and the
 * folder of `python`, with the bytes to `download`.
 */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");

export const showsSpoilers = site?.spoilers ?? true;

/** Only the game shows, as it should in another site's page. */
export const isCompact = new URLSearchParams(location.search).has("embed");
