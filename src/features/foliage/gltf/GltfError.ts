/** A failure whose message is a cause and a remedy, fit to follow "the file did not load:". */
export class GltfError extends Error {}
