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
