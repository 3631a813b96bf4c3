import thrift from 'thrift';
import { ClusterError } from '../../connection/cluster/hive-server.ts';
import { CALLS, type CallName, type Request, type Response } from './cli-service.ts';
import { type Codec, string, struct } from './codecs.ts';

const { TBinaryProtocol, TBufferedTransport, TFramedTransport } = thrift;
const { MessageType } = thrift.Thrift;

const ApplicationException = struct({}, { message: [1, string] });

export function encodeMessage<T>(
  name: string,
  type: thrift.Thrift.MessageType,
  body: Codec<T>,
  value: T,
): Buffer {
  let message!: Buffer;
  const output = new TBinaryProtocol(new TBufferedTransport(undefined, (bytes) => (message = bytes!)));
  output.writeMessageBegin(name, type, 0);
  body.write(output, value);
  output.writeMessageEnd();
  output.flush();
  return message;
}

/** Gives nothing while the message is incomplete: without SASL, no length comes before it. */
export function decodeMessage<T>(
  bytes: Buffer,
  readBody: (input: thrift.TProtocol, head: thrift.TMessage) => T,
): T | undefined {
  const input = new TBinaryProtocol(new TFramedTransport(bytes), true);
  try {
    return readBody(input, input.readMessageBegin());
  } catch (error) {
    if ((error as Error).name === 'InputBufferUnderrunError') return undefined;
    throw error;
  }
}

export function encodeCall<Name extends CallName>(name: Name, request: Request<Name>): Buffer {
  return encodeMessage(name, MessageType.CALL, struct({ request: [1, CALLS[name].request] }), { request });
}

export function decodeReply<Name extends CallName>(name: Name, bytes: Buffer): Response<Name> | undefined {
  return decodeMessage(bytes, (input, { fname, mtype }) => {
    if (mtype === MessageType.EXCEPTION)
      throw new ClusterError('refused', {
        headline: ApplicationException.read(input).message ?? `${name} failed`,
      });
    if (fname !== name) throw new Error(`The answer to ${name} is that of another call`);
    return struct({ response: [0, CALLS[name].response] }).read(input).response as Response<Name>;
  });
}
