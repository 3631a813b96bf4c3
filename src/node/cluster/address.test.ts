import { expect, it } from 'vitest';
import { parseAddress } from './address.ts';

it.each([
  ['jdbc:hive2://Hive.example', { host: 'hive.example', port: 10_000, transport: 'sasl', tls: undefined }],
  ['jdbc:hive2://h:1;AUTH=NOSASL;', { port: 1, transport: 'nosasl' }],
  ['jdbc:hive2://[::1]:2/sales;ssl=true', { host: '::1', tls: {}, url: { database: 'sales' } }],
  [
    'jdbc:hive2://h:3/;transportMode=http;httpPath=gateway/hive',
    { transport: 'http', httpPath: '/gateway/hive' },
  ],
  [
    'jdbc:hive2://h/;socketTimeout=5?a=1;b=x=y#c=',
    {
      callTimeout: 5,
      url: {
        settings: [
          ['a', '1'],
          ['b', 'x=y'],
        ],
        variables: [['c', '']],
      },
    },
  ],
])('reads %s', (url, expected) => {
  expect(parseAddress(url)).toMatchObject(expected);
});

it.each([
  ['h/;principal=hive/_HOST@REALM', /Kerberos/],
  ['h/;auth=KERBEROS', /Kerberos/],
  ['a:2181,b:2181/;serviceDiscoveryMode=zooKeeper', /ZooKeeper/],
  ['h/;sll=true', /does not support sll/],
  ['h/;ssl=yes', /ssl must be one of false, true/],
  ['h/;sslTrustStore=trusted.pem', /needs ssl=true/],
  ['h/;transportMode=htp', /binary, http/],
  ['h/;socketTimeout=0', /above 0/],
  ['h:99999/', /one host and a port/],
  ['/', /one host and a port/],
  ['amy:hunter2@h/', /No known driver/],
  ['h/;password=other', /Multiple values for property password/],
  ['h/;saslQop=auth-conf', /only saslQop=auth/],
  ['h/;http.header.X=a%0Db', /one line/],
  ['h/;hunter2', /NAME=VALUE/],
])('refuses %s without repeating a password', (rest, message) => {
  const parse = () => parseAddress(`jdbc:hive2://${rest};password=hunter2`);
  expect(parse).toThrow(message);
  expect(parse).not.toThrow(/hunter2/);
});

it('takes the given password unless the address has one', () => {
  const passwordOf = (url) => parseAddress(url, 'outer').url.parameters.get('password');
  expect([passwordOf('jdbc:hive2://h'), passwordOf('jdbc:hive2://h/;password=inner')]).toEqual([
    'outer',
    'inner',
  ]);
});

// The answers are those of Utils.parseURL in hive-jdbc 2.3.10.
it.each([
  [';password=a%40b%23c%3Fd+e%25', { parameters: new Map([['password', 'a@b#c?d+e%']]) }],
  [';password=a%3Db=c', { parameters: new Map([['password', 'a=b=c']]) }],
  [';password=%2541', { parameters: new Map([['password', '%41']]) }],
  [';user=j%C3%BCrgen', { parameters: new Map([['user', 'jürgen']]) }],
  ['my-db', { database: 'my-db' }],
  [
    'my%5Fdb?q=a%20b&e=f#v=%27x%27',
    { database: 'my_db', settings: [['q', 'a b&e=f']], variables: [['v', "'x'"]] },
  ],
  [
    ';transportMode=binary?hive.server2.transport.mode=http;hive.server2.thrift.http.path=cli;a=b',
    {
      parameters: new Map([
        ['transportmode', 'http'],
        ['httppath', 'cli'],
      ]),
      settings: [['a', 'b']],
    },
  ],
])("reads %s as Hive's driver does", (rest, expected) => {
  expect(parseAddress(`jdbc:hive2://h/${rest}`).url).toMatchObject(expected);
});

it('keeps what the driver cuts short or refuses in a password', () => {
  expect(parseAddress('jdbc:hive2://h/;password=a%3Bb 100%').url.parameters.get('password')).toBe('a;b 100%');
});

it('takes HTTP headers, and parameters that ask for what it does anyway', () => {
  const address = parseAddress(
    'jdbc:hive2://h/;serviceDiscoveryMode=none;saslQop=auth;http.header.X-Team=a%20b',
  );
  expect(address.httpHeaders).toEqual({ 'x-team': 'a b' });
});
