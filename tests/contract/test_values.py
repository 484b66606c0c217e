"""Expression Language, time periods and data sizes."""

import json

import pytest

from tests.contract.test_transform import probe, shared_probe  # noqa: F401

RAISES = "raises"
ATTRIBUTES = {
    "name": "Report.Final.PDF",
    "blank": "  ",
    "n": "7",
    "half": " 0.5 ",
    "yes": "TRUE",
    "with space": "spaced",
    "pointer": "name",
    "length": "keyword",
    "doc": "d",
    "odd": 'a/b <é> "😀", ~*\'',
    "day": "2024-03-09 07:05:01",
}

SYNTAX = {
    "plain": "plain",
    "${name}_docs": "Report.Final.PDF_docs",
    "a${n}b${n}${missing}c": "a7b7c",
    "${ n }": "7",
    "${'with space'} ${\"n\"}": "spaced 7",
    "${${pointer}:toLower()}": "report.final.pdf",
    "${'length'}": "keyword",
    "${n:append('-${doc}'):append(\"}\")}": "7-d}",
    r"${n:append('\'\t\\\d')}": "7'\t\\\\d",
    "${n # a comment\n:plus(1)}": "8",
    "{${n}}": "{7}",
    "$${n}": "${n}",
    "$$${n}": "$7",
    "a$$b": "a$$b",
    "a$$b ${n} $${n}": "a$b 7 ${n}",
    "${n": "${n",
    "${'n'}${'n'}": "7${'n'}",
    "${length}": RAISES,
    "${}": RAISES,
    "${with space}": RAISES,
    "${1st}": RAISES,
    "${n:noSuchFunction()}": RAISES,
    "${n:toUpper(1)}": RAISES,
    "${n:append()}": RAISES,
    "${n:now()}": RAISES,
    "${toUpper()}": RAISES,
}
TEXT = {
    "${name:toUpper()} ${name:length()} ${odd:length()}": "REPORT.FINAL.PDF 16 17",
    "[${half:trim()}]": "[0.5]",
    "${name:substring(7)} ${name:substring(0, 3)} [${name:substring(3, 99)}]": "Final.PDF Rep []",
    "${name:substringBefore('.')} ${name:substringBeforeLast('.')}": "Report Report.Final",
    "${name:substringAfter('.')} ${name:substringAfterLast('.')}": "Final.PDF PDF",
    "${name:substringAfter('/')} ${name:substringBeforeLast('/')}": "Report.Final.PDF Report.Final.PDF",
    "${name:indexOf('.')} ${name:lastIndexOf('.')} ${name:indexOf('z')} ${odd:indexOf(',')}": "6 12 -1 12",
    "${name:replace('.', '$')}": "Report$Final$PDF",
    r"${name:replaceAll('(\\w)\\w*\\.', '$1-')}": "R-F-PDF",
    r"${name:replaceFirst('(?<first>[a-z]+)\\Q.\\E', '<$10\\$>')}": "R<eport0$>Final.PDF",
    "${name:replaceAll('(', 'x')}": RAISES,
    "${name:replaceAll('R', '$1')}": RAISES,
    "${n:padLeft(3, '0')} ${n:padRight(4, 'ab')} ${n:padLeft(2)} ${name:padLeft(1)}": "007 7aba _7 Report.Final.PDF",
    "${n:repeat(3):prepend('x')}": "x777",
    "${odd:urlEncode()}": "a%2Fb+%3C%C3%A9%3E+%22%F0%9F%98%80%22%2C+%7E*%27",
    "${odd:urlEncode():urlDecode():equals(${odd})}": "true",
    "${n:base64Encode()} ${literal('w6k'):base64Decode()}": "Nw== é",
    "${odd:escapeJson()}": 'a\\/b <\\u00E9> \\"\\uD83D\\uDE00\\", ~*\'',
    "${odd:escapeXml()}": "a/b &lt;é&gt; &quot;😀&quot;, ~*&apos;",
    "${odd:escapeCsv()} ${n:escapeCsv()}": '"a/b <é> ""😀"", ~*\'" 7',
    "${n:hash('MD5')}": "8f14e45fceea167a5a36dedd4bea2543",
    "${n:hash('SHA-256'):substring(0, 8)}": "7902699b",
}
MISSING = {
    "${missing:isNull()} ${blank:isNull()} ${blank:isEmpty()} ${n:notNull()}": "true false true true",
    "${missing:replaceNull('a')} [${blank:replaceNull('a')}] ${blank:replaceEmpty(${n})}": "a [  ] 7",
    "${missing:toUpper():trim():isNull()} ${missing:substringBefore('a'):isNull()}": "true false",
    "${missing:length()} ${missing:append('a')} ${missing:indexOf('a')}": "0 a -1",
    "${missing:equals('')} ${missing:contains('a')} ${missing:gt(1)}": "false false false",
    "${missing:plus(1):isNull()} ${name:toNumber():isNull()}": "true true",
    "${missing:escapeJson():isNull()} ${missing:escapeXml():isNull()}": "false false",
    "${missing:ifElse('a', 'b')}": "b",
    "${missing:not()}": RAISES,
    "${name:replace('.', ${missing})}": RAISES,
}
LOGIC = {
    "${n:equals(7)} ${n:equals('7.0')} ${yes:equals(true)} ${yes:equalsIgnoreCase('true')}": "true false false true",
    "${name:startsWith('Rep'):and(${name:endsWith('PDF')}):not()}": "false",
    "${n:in('6', '7'):or(${n:divide(0):gt(1)})}": "true",
    "${name:find('F.n')} ${name:matches('F.n')} ${name:matches('(?i).*pdf')}": "true false true",
    r"${odd:find('<\\w>')}": "false",
    "${yes:ifElse('a', ${n:divide(0)})}": "a",
    "${n:gt(6.5)} ${n:ge(7)} ${half:lt(1)} ${n:le('10')}": "true true true true",
}
NUMBERS = {
    "${n:plus(1):multiply(-2):minus(1)}": "-17",
    "${n:divide(2)} ${n:divide(-2)} ${n:divide(2.0)} ${literal(-7):mod(3)}": "3 -3 3.5 -1",
    "${n:divide(0)}": RAISES,
    "${n:divide(0.0)}": "Infinity",
    "${half:plus(1)} ${half:toNumber()} ${n:toDecimal()} ${literal('0x1F'):toNumber()}": "1.5 0 7.0 31",
    "${n:multiply(10000000.0)} ${half:divide(1000)}": "7.0E7 5.0E-4",
    "${literal(9223372036854775807):plus(1)}": "-9223372036854775808",
}
DATES = {
    "${day:toDate('yyyy-MM-dd HH:mm:ss', 'UTC'):toNumber()}": "1709967901000",
    "${literal(1709967901042):format(\"yyyy-MM-dd'T'HH:mm:ss.SSSXXX\", 'UTC')}": "2024-03-09T07:05:01.042Z",
    "${literal(1709967901042):format('EEE d MMMM yy, h:mm a Z', 'GMT')}": "Sat 9 March 24, 7:05 AM +0000",
    "${name:toDate('yyyy')}": RAISES,
    "${now():toNumber():gt(1700000000000)} ${now():format('yyyy'):length()}": "true 4",
    "${UUID():length()} ${nextInt():ge(0)} ${random():ge(0)}": "36 true true",
}
CUT_SHORT = {
    "${n}_docs": "7",
    "${'with space'}_docs": "spaced",
    "x${n}_docs": "x7_docs",
    "${doc}_docs": "d_docs",
    "${n:plus(1)}_docs": "8_docs",
    "${PATH}": "",
    "${length}_docs": "${length}_docs",
}
MILLIS = {
    "2 sec": 2000,
    "1.5 MINS": 90000,
    " 1w ": 604800000,
    "999999 ns": 0,
    "0.5 day": 43200000,
    "5": RAISES,
}
KILOBYTES = {"512 B": 0.5, "1.5mb": 1536, " 2 GB ": 2097152, "5": RAISES}


@pytest.mark.parametrize(
    ("way", "table"),
    [
        *(("java", table) for table in (SYNTAX, TEXT, MISSING, LOGIC, NUMBERS, DATES)),
        ("java", {"${PATH:isEmpty()}": "false"}),
        ("python", CUT_SHORT),
        ("millis", MILLIS),
        ("kilobytes", KILOBYTES),
    ],
    ids=["syntax", "text", "missing", "logic", "numbers", "dates", "environment", "cut", "time", "size"],
)
def test_values_are_read_alike(probe, way, table):  # noqa: F811
    assert (
        probe.process(json.dumps(list(table)), {"do": "evaluate", "way": way, **ATTRIBUTES}).json() == table
    )
