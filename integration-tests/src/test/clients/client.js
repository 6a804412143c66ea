// Uses a server through the stock Node.js driver, and prints what it finds.
// Usage: client.js HOST PORT KEYSPACE
'use strict';

const { Client, types } = require('cassandra-driver');

const [host, port, keyspace] = process.argv.slice(2);
const client = new Client({
  contactPoints: [host],
  protocolOptions: { port: Number(port) },
  localDataCenter: 'datacenter1',
  keyspace,
  queryOptions: { prepare: true, consistency: types.consistencies.quorum },
  socketOptions: { connectTimeout: 60000, readTimeout: 60000 },
});

async function main() {
  await client.connect();
  console.log('protocol', client.controlConnection.protocolVersion);
  console.log('nodes', client.hosts.values().filter((node) => node.isUp()).length);
  console.log('replicas', client.getReplicas(keyspace, Buffer.from('node')).length);

  const table = await client.metadata.getTable(keyspace, 'line');
  const names = (columns) => columns.map((column) => column.name);
  console.log('key', ...names(table.partitionKeys), ...names(table.clusteringKeys));
  console.log('columns', ...names(table.columns).sort());

  const note = 'é'.repeat(500);
  const query = 'INSERT INTO line (k, c, note, tags) VALUES (?, ?, ?, ?)';
  await client.batch(
    Array.from({ length: 25 }, (_, c) => ({ query, params: ['node', c, note, ['b', 'a']] })),
  );

  const pages = [];
  let pageState;
  do {
    const select = 'SELECT c, note, tags FROM line WHERE k = ?';
    const result = await client.execute(select, ['node'], { fetchSize: 10, pageState });
    pages.push(result.rows);
    pageState = result.pageState;
  } while (pageState);
  const last = pages.at(-1).at(-1);
  console.log('pages', ...pages.map((page) => page.length));
  console.log('last', last.c, last.note === note && 'intact', ...last.tags);

  for (const name of ['ann', 'bob']) {
    const claim = 'INSERT INTO line (k, c, note) VALUES (?, 0, ?) IF NOT EXISTS';
    const outcome = await client.execute(claim, ['node claim', name]);
    console.log('claim', outcome.wasApplied() ? 'applied' : `held by ${outcome.first().note}`);
  }

  await client.execute('SELECT nothing FROM line').catch((error) => {
    console.log('error', error.code === types.responseErrorCodes.invalid ? 'invalid' : error);
  });
}

main().finally(() => client.shutdown());
