/** What a server process tells `pawl dev`, which answers `loaded` with `start` once the last server has stopped. */
export type Report =
  | { type: 'uses'; path: string }
  /** The files are generated and the API is loaded. Neither the port nor the database is in use yet. */
  | { type: 'loaded' }
  | { type: 'listening' };
