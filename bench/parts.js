/** @type {Record<string, { file: string, about: string }>} */
export const PARTS = {
  engine: { file: './engine.js', about: 'Frames and steps, beside the peers. This is the default' },
  walls: { file: './walls.js', about: 'Mazes and wandering, against open ground' },
  levels: { file: './levels.js', about: 'Hunters on a navigation mesh, against open ground and recast-navigation' },
  snapshot: { file: './snapshot.js', about: 'A snapshot and a restore, against cloning objects' },
  recording: { file: './recording.js', about: 'What recording adds to a step' },
  lab: { file: './lab.js', about: 'What the lab adds to a step, and what a second thread gains' },
  sheets: { file: './sheets.js', about: 'How loading grows with a spreadsheet or a pack' },
  maps: { file: './maps.js', about: 'How importing grows with a map or a monster database' },
  server: { file: './server/main.js', about: 'One server with hundreds of clients' },
  cluster: { file: './cluster/main.js', about: 'What a zone, a player and a kill cost a cluster (Linux)' },
};
