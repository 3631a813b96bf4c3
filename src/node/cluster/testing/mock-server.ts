import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net, { type AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import tls from 'node:tls';
import thrift from 'thrift';
import { CALLS, type CallName } from '../cli-service.ts';
import { struct } from '../codecs.ts';
import { decodeMessage, encodeMessage } from '../messages.ts';
import { MockService } from './mock-service.ts';

interface Options {
  readonly transport?: 'nosasl' | 'sasl' | 'http';
  /** `user:password`. Without it, anybody may log in. */
  readonly login?: string;
  readonly certificate?: { key: string; cert: string };
  readonly wantsKerberos?: boolean;
}

const PARAMETERS = { nosasl: ';auth=noSasl', sasl: '', http: ';transportMode=http' };

function frame(payload: Buffer) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  return Buffer.concat([length, payload]);
}

/** A HiveServer2 on a free port of this machine, with `MockService` behind it. */
export class MockServer extends MockService {
  /** Each `user:password` that was tried. */
  readonly logins: string[] = [];
  url = '';
  readonly #options: Options;
  readonly #server: net.Server;
  readonly #sockets = new Set<net.Socket>();

  constructor(options: Options = {}) {
    super();
    this.#options = options;
    const { transport, certificate } = options;
    const onRequest = (request: http.IncomingMessage, response: http.ServerResponse) =>
      void this.#post(request, response);
    const onSocket = (socket: net.Socket) => this.#converse(socket);
    if (transport === 'http')
      this.#server = certificate ? https.createServer(certificate, onRequest) : http.createServer(onRequest);
    else this.#server = certificate ? tls.createServer(certificate, onSocket) : net.createServer(onSocket);
    this.#server.on('connection', (socket) => this.#sockets.add(socket.on('error', () => {})));
  }

  async listen(port = 0) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    const { transport = 'nosasl', certificate } = this.#options;
    this.url = `jdbc:hive2://127.0.0.1:${this.port}/${PARAMETERS[transport]}${certificate ? ';ssl=true' : ''}`;
    return this;
  }

  get port() {
    return (this.#server.address() as AddressInfo).port;
  }

  /** As a server that is killed and started again. */
  override crash() {
    super.crash();
    for (const socket of this.#sockets) socket.destroy();
  }

  async close() {
    this.crash();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #admits(login: string) {
    this.logins.push(login);
    return (this.#options.login ?? login) === login;
  }

  /** Gives nothing while the call is incomplete, and no reply to one that is to stay unanswered. */
  #answer(bytes: Buffer) {
    return decodeMessage(bytes, (input, { fname }) => {
      const name = fname as CallName;
      const response = this.answer(name, struct({ request: [1, CALLS[name].request] }).read(input).request);
      const body = struct({ response: [0, CALLS[name].response] });
      return { reply: response && encodeMessage(name, thrift.Thrift.MessageType.REPLY, body, { response }) };
    });
  }

  async #post(request: http.IncomingMessage, response: http.ServerResponse) {
    const bytes = await buffer(request);
    if (request.url !== '/cliservice') return response.writeHead(404).end();
    if (this.#options.wantsKerberos)
      return response.writeHead(401, { 'WWW-Authenticate': 'Negotiate' }).end();
    const login = Buffer.from(request.headers.authorization!.slice('Basic '.length), 'base64').toString();
    if (request.headers.cookie !== 'auth=yes' && !this.#admits(login)) return response.writeHead(401).end();
    const { reply } = this.#answer(bytes)!;
    return reply && response.writeHead(200, { 'Set-Cookie': 'auth=yes; HttpOnly' }).end(reply);
  }

  #converse(socket: net.Socket) {
    const isSasl = this.#options.transport === 'sasl';
    let isAdmitted = !isSasl;
    let bytes = Buffer.alloc(0);
    socket.on('error', () => {});
    socket.on('data', (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      if (!isAdmitted) {
        const [user, password] = bytes.toString().split('\0').slice(-2);
        const refusal = this.#options.wantsKerberos
          ? 'Unsupported mechanism type PLAIN'
          : this.#admits(`${user}:${password}`)
            ? ''
            : 'Error validating the login';
        socket.write(Buffer.concat([Buffer.of(refusal ? 3 : 5), frame(Buffer.from(refusal))]));
        [isAdmitted, bytes] = [!refusal, Buffer.alloc(0)];
        return;
      }
      const answer = this.#answer(isSasl ? bytes.subarray(4) : bytes);
      if (answer) bytes = Buffer.alloc(0);
      if (!answer?.reply) return;
      // In two pieces, as a network may deliver it.
      const reply = isSasl ? frame(answer.reply) : answer.reply;
      socket.write(reply.subarray(0, 30), () => setImmediate(() => socket.write(reply.subarray(30))));
    });
    socket.setNoDelay();
  }
}
