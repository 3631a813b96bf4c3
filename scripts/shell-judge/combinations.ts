import fc from 'fast-check';
import type { Session } from './transcripts.ts';

const COMMANDS_PER_SESSION = 100;

/** `{a¦b}` stands for one of its choices, and may be nested. ⟦ and ⟧ stand for the shell's own braces. */
const FILTERS = [
  'cat {¦-n¦-b¦-s¦-A¦-v¦-E¦-T¦-ns¦-et}',
  '{head¦tail} {¦-1¦-n 2¦-n3¦-n 0¦-n -2¦-n +3¦-c 7¦-c -5¦-c +9¦--lines=2}',
  'wc {¦-l¦-w¦-c¦-m¦-L¦-lw¦-l -c}',
  'cut {-d,¦-d , -s¦-d" "¦¦-d:¦-d"|"¦--delimiter=,} {-f1¦-f 2¦-f2-¦-f-2¦-f3,1¦-f2-3,5} {¦¦--complement¦--output-delimiter=";"}',
  'cut {-c¦-b}{1¦1-4¦3-¦-2,8-9}',
  'sort {¦¦-t,¦-t"|"¦-t:¦-t" "} {¦-r¦-n¦-nr¦-u¦-f¦-fu¦-g¦-h¦-V¦-s¦-b¦-d¦-un¦-M} {¦-k2¦-k2,2¦-k1,1n¦-k 4,4nr¦-k3,3 -k1,1r¦-k2.2,2.3¦-k2b,2¦-k4g¦-k3,3f}',
  'uniq {¦-c¦-d¦-u¦-i¦-ci¦-D¦-f1¦-s2¦-w1 -c¦-cd}',
  'tr {a-z A-Z¦"[:lower:]" "[:upper:]"¦, "\\t"¦-d "\\r"¦-s " "¦-d 0-9¦-cd "[:alnum:]\\n"¦-cs A-Za-z "\\n"¦"\\001\\002" ",;"¦-s "[:space:]" "\\n"¦abc x¦-d "[:punct:]"¦"\\n" " "¦-t abc x}',
  'grep {¦¦-i¦-v¦-c¦-n¦-o¦-w¦-x¦-vc¦-on¦-m1¦-A1¦-B1 -n¦-C1¦-q¦-iw¦-l¦-H¦-ob} {the¦IT¦"^1"¦"0$"¦"[0-9]\\+"¦-E "[a-z]+,"¦-E "ann|bob|9"¦-F .¦"\\(o\\).*\\1"¦-e 1 -e é¦"^$"¦-P "\\d\\d(?=,)"¦"[[:upper:]]"¦"\\<t"¦"a.*e"¦-E "^.?[0-9]?$"¦"\\w\\s\\w"}',
  "sed {¦¦-n} '{¦¦2¦$¦2,4¦/1/¦/a/,/e/¦2,$¦1~2¦2!¦/^$/¦0,/o/¦2,+1}{p¦d¦s/a/X/¦s/[0-9]/#/g¦s/,/\\t/2¦s/e/[&]/gp¦s/\\(.\\)\\(.\\)/\\2\\1/¦y/abc/xyz/¦=¦s/^ *//¦s/$/;/¦s/the/A/Ig¦s/.*/\\U&/¦i\\top¦a end¦c new¦N;s/\\n/+/¦G¦h;G¦x¦n;d¦s/\\w\\+/\\u&/2g¦l}'",
  "sed -E '{s/([a-z]+),([A-Z]+)/\\2:\\1/¦s/[[:space:]]+/_/g¦s/^(.)(.*)$/\\2\\1/¦/^[0-9]+,/!d¦s#/|:#-#g¦s/\\b(.)/\\U\\1/g¦2q¦3Q}'",
  'awk {¦¦-F,¦-F\'\\t\'¦-F\'|\'¦-F.¦-F::¦-F\'[ ,]\'¦-v FS=,} {¦-v OFS=-} \'{¦¦NR>1¦NR%2¦/1/¦$1>2¦$2=="bob"¦NF¦!s[$1]++¦$1~/^[0-9]+$/¦NR==2,NR==3} ⟦{print¦print $1¦print $2,$1¦print NF,$NF¦print NR": "$0¦$2="x";print¦$1=$1;print¦print length($0)¦print toupper($2)¦print substr($0,2,4)¦printf "%-6s|%5.1f|%d\\n",$2,$1,$4¦print $1+$4,$1/3¦gsub(/[aeiou]/,"<&>");print¦n=split($0,p,"0");print n,p[1]¦t+=$1;print t¦print ($1<$2)¦print index($0,"o")¦NF=2;print¦print match($0,/[0-9]+/),RLENGTH}⟧\'',
  'paste {-s¦-sd,¦-s -d"+-"¦- -¦-d, - - -¦- nums.txt¦-d"\\t|" - dept.tsv nums.txt}',
  'xargs {¦-n1¦-n2 echo¦-n 3 echo x¦-I% echo [%]¦-L2¦-d"\\n" -n2¦-r printf "<%s>"}',
  '{tac¦nl¦nl -ba¦nl -w2 -s,¦base64¦base64 -w0¦md5sum¦sha256sum¦gzip | zcat¦tee /dev/null¦od -c¦od -An -tx1}',
];

const FILES =
  'emp.csv dept.tsv ratings.dat users.psv words.txt nums.txt access.log dos.csv 000000_0 empty.txt';

const PARAMETERS = ['v={"a b  c"¦""¦/data/in/x.tar.gz¦"é*"¦2024-03-01}; printf "[%s]" {"$⟦v%"¦$⟦v%}'].flatMap(
  (template) =>
    [
      '',
      ':-d',
      '-d',
      ':+y',
      '#*/',
      '##*/',
      '%.*',
      '%%.*',
      ':2',
      ':1:3',
      ': -2',
      '/a/X',
      '//[a-c]/',
      '/#?/_',
      '^^',
      '//-/ ',
    ].map((operator) => template.replaceAll('⟦v%', `⟦v${operator}⟧`)),
);

const OTHERS = [
  'printf "%{¦-¦0¦+}{¦8¦3}{¦.0¦.2}{d¦f¦e¦g¦x}|" {1¦-7¦255 1000000¦0¦12345678}',
  'printf "%{¦-}{¦8}{¦.2}{s¦b}|" {abc¦"a\\tb"¦""¦one two}',
  'echo $(( {7¦-7¦2**40¦010¦0x1f} {+¦-¦*¦/¦%¦<<¦&¦<¦==¦||} {3¦(2+1)*2¦1?4:5} ))',
  'seq {¦-w¦-s,} {3¦8 11¦1 3 10¦5 -2 0¦0 0.25 1¦3 1}',
  'date -u -d "{2024-01-31¦2023-12-31 23:59:30¦20240229¦2024-03-10T08:05:00Z¦1 Mar 2021¦03/15/2020} {¦1 day¦2 days ago¦1 month¦next year¦yesterday¦3 weeks¦90 minutes ago}" {¦+%F¦+%Y%m%d¦"+%d/%m/%y %T"¦+%s¦"+%a %b %e %j %u"¦+%-m/%-d¦-I¦"+%A %B %I%p %V"}',
  'echo "scale={0¦2¦5}; {10¦-7.25¦.5¦123456789012345678901} {+¦-¦*¦/¦%¦>} {3¦0.07¦(1+1)^3}" | bc',
];

function expand(template: string, choose: (count: number) => number): string {
  const innermost = /\{([^{}]*)\}/;
  let text = template;
  while (innermost.test(text))
    text = text.replace(innermost, (_, list: string) => list.split('¦')[choose(list.split('¦').length)]);
  return text.replaceAll('⟦', '{').replaceAll('⟧', '}');
}

/** Seeded pipelines of tools and flags over the sample files, and seeded expansions. */
export function combinations(seed: number, count: number): Session[] {
  const draws = fc.sample(fc.noBias(fc.array(fc.nat(), { minLength: 60, maxLength: 60 })), {
    seed,
    numRuns: count,
  });
  const commands = draws.map((numbers) => {
    const choose = (choices: number) => numbers.pop()! % choices;
    const pick = (list: string[]) => expand(list[choose(list.length)], choose);
    if (choose(5) === 0) return pick(choose(4) === 0 ? PARAMETERS : OTHERS);
    const first = `${pick(FILTERS).replace(/ \| (?=zcat)|$/, (rest) => ` < ${pick(FILES.split(' '))}${rest}`)}`;
    return choose(2) === 0 ? first : `${first} | ${pick(FILTERS)}`;
  });
  return Array.from({ length: Math.ceil(count / COMMANDS_PER_SESSION) }, (_, at) => ({
    name: 'combinations',
    commands: commands.slice(at * COMMANDS_PER_SESSION, (at + 1) * COMMANDS_PER_SESSION),
  }));
}
