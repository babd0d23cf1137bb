import { execFileSync } from 'node:child_process';
import { appendFileSync, chownSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from './harness.js';
import { describeWithPostgres, startCluster } from './postgres.js';

describeWithPostgres('PostgreSQL with a certificate that no authority has signed', () => {
  test('is refused under sslmode=require, with the cause and two cures that work', async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const { folder } = cluster;
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt';
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
    const { uid, gid } = statSync(folder);
    chownSync(join(folder, 'server.key'), uid, gid);
    appendFileSync(join(folder, 'postgresql.conf'), 'ssl = on\n');
    await cluster.stop();
    await cluster.start();

    const url = cluster.url.replace('127.0.0.1', 'localhost');
    await expect(serve({ db: `${url}?sslmode=require` })).rejects.toThrow(
      /self.signed certificate.*even with sslmode=require.*sslrootcert=FILE.*sslmode=no-verify/,
    );
    for (const cure of [`sslmode=verify-full&sslrootcert=${join(folder, 'server.crt')}`, 'sslmode=no-verify']) {
      const server = await serve({ db: `${url}?${cure}` });
      expect(server.runs('field')).toBe(true);
      await server.close();
    }
  });
});
