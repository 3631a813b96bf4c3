import { onTestFinished } from 'vitest';
import { connectToServer } from '../connect.ts';
import { MockServer } from './mock-server.ts';

export async function mockServer(...options: ConstructorParameters<typeof MockServer>) {
  const server = await new MockServer(...options).listen();
  onTestFinished(() => server.close());
  return server;
}

/** A connection whose main session is open. */
export async function logIn(url: string, login = {}) {
  const connection = connectToServer(url);
  onTestFinished(() => connection.close());
  await connection.cluster.logIn('main', login);
  return { ...connection, run: (text: string, watch?) => connection.queries.execute('main', text, watch) };
}
