/** What every session's folder starts with. */
export const SAMPLE_FILES = new Map(
  Object.entries({
    'emp.csv': `id,name,dept,salary,hired
1,Ann Lee,sales,52000.50,2019-03-01
2,bob,IT,61000,2020-11-15
3,Çelik Öz,sales,48000,2018-07-23
10,Dee,HR,,2021-01-31
4,"Fox, Ed",IT,7.5e4,2017-12-05
5,gil,hr,-300,2020-02-29
2,bob,IT,61000,2020-11-15
`,
    'dept.tsv': 'HR\tOslo\t12\nIT\tSão Paulo\t7\nops\t\\N\t100\nsales\t東京\t7\n',
    'ratings.dat':
      '1::1193::5::978300760\n1::661::3::978302109\n2::1193::4::978298413\n3::914::3::978301968\n',
    'users.psv':
      '1|24|M|technician|85711\n2|53|F|other|94043\n3|23|M|writer|32067\n4|24|M|technician|43537\n',
    'words.txt':
      "the quick brown fox\nThe lazy dog, the end.\n\n  indented  twice\ncafé naïve don't\nthe quick brown fox\nlast line has no end",
    'nums.txt': '10\n9\n-3\n2.5\n1e3\n007\n9\n\n2K\n1M\nabc\n 4\n',
    'access.log': `10.0.0.1 - - [01/Mar/2024:10:00:01 +0000] "GET /index.html HTTP/1.1" 200 1043
10.0.0.12 - amy [01/Mar/2024:10:05:44 +0000] "POST /api/v1/items?id=7 HTTP/1.1" 500 87
192.168.1.9 - - [02/Mar/2024:23:59:59 +0000] "GET /img/a.png HTTP/1.1" 404 -
10.0.0.1 - - [02/Mar/2024:08:15:00 +0000] "GET /index.html HTTP/1.1" 200 1043
`,
    'dos.csv': 'a,b\r\n1,x\r\n2,y\r\n',
    '000000_0': '1\x01ann\x01a\x02b\n2\x01bob\x01\\N\n',
    'empty.txt': '',
  }),
);
