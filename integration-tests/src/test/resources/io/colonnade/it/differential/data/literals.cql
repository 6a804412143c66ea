CREATE TYPE pair (a int, "B" text)
CREATE TABLE t (k int PRIMARY KEY, a ascii, bi bigint, bl blob, bo boolean, da date, de decimal, do double, du duration, f float, ip inet, i int, si smallint, tx text, ti time, ts timestamp, tu timeuuid, ty tinyint, u uuid, vi varint, tp tuple<int, text, frozen<set<int>>>, ve vector<float, 3>, vs vector<text, 2>, p frozen<pair>, l frozen<list<frozen<map<text, frozen<set<int>>>>>>)
INSERT INTO t (k, a, bi, bl, bo, tx, i, si, ty, vi) VALUES (1, 'abc', -9223372036854775808, 0xCAFE, TRUE, '日本語 😀', 2147483647, -32768, 127, -123456789012345678901234567890)
INSERT INTO t (k, a, bl, tx, bo) VALUES (2, '', 0x, '', false)
INSERT INTO t (k, de, do, f) VALUES (3, 1.10, 1e300, -0.0)
INSERT INTO t (k, de, do, f) VALUES (4, 1E-400, NaN, -Infinity)
INSERT INTO t (k, de, do, f) VALUES (5, 12, -nan, 1e50)
INSERT INTO t (k, de, do, f) VALUES (6, 1., 5, 1.e2)
INSERT INTO t (k, da, ti, ts) VALUES (7, '2024-02-29', '23:59:59.999999999', '2024-02-29 12:34:56.789+0130')
INSERT INTO t (k, da, ti, ts) VALUES (8, 2147483648, 1000, -1)
INSERT INTO t (k, da, ti, ts) VALUES (9, '-0001-01-01', '1:2:3.4', '2024-2-9T1:2Z')
INSERT INTO t (k, da, ti, ts) VALUES (10, '+5881580-07-11', ' 01:02:03 ', '2024-02-29 -08')
INSERT INTO t (k, da, ti, ts) VALUES (11, '0', '86399999999999', '2024-07-01 10:00:00 PST')
INSERT INTO t (k, ts) VALUES (12, '2024-02-29 12:34:56.123456789 +01:00')
INSERT INTO t (k, ts) VALUES (13, '2024-02-29T12:34 UTC')
INSERT INTO t (k, ts) VALUES (14, '2024-02-29+02:00')
INSERT INTO t (k, ts) VALUES (15, '2024-02-29 12:34:56 Europe/Paris')
INSERT INTO t (k, ts) VALUES (16, '2024-02-29 12:34:56 Pacific Standard Time')
INSERT INTO t (k, ts, ip) VALUES (17, '', '')
INSERT INTO t (k, ts) VALUES (18, '1234567890123')
refused: INSERT INTO t (k, ts) VALUES (54, '2023-02-30 00:00:00Z')
INSERT INTO t (k, ts) VALUES (20, '2023-01-01 24:00:00Z')
INSERT INTO t (k, ts) VALUES (21, '2024-02-29 12:34:56 GMT+03:00')
INSERT INTO t (k, ts) VALUES (22, '12024-02-29 12:34:56Z')
INSERT INTO t (k, du) VALUES (30, 1y2mo3w4d5h6m7s8ms9us10ns)
INSERT INTO t (k, du) VALUES (31, -P1Y2M3DT4H5M6S)
INSERT INTO t (k, du) VALUES (32, P0001-02-03T04:05:06)
INSERT INTO t (k, du) VALUES (33, P2W)
INSERT INTO t (k, du) VALUES (34, 90M3µs)
INSERT INTO t (k, du) VALUES (35, 0s)
INSERT INTO t (k, du) VALUES (36, PT30M)
INSERT INTO t (k, ip, u, tu) VALUES (40, '192.168.0.1', 123e4567-e89b-42d3-a456-556642440000, 50554d6e-29bb-11e5-b345-feff819cdc9f)
INSERT INTO t (k, ip, u) VALUES (41, '2001:db8::1', 50554D6E-29BB-11E5-B345-FEFF819CDC9F)
INSERT INTO t (k, ip) VALUES (42, '::ffff:1.2.3.4')
INSERT INTO t (k, tp, ve, vs, p, l) VALUES (50, (1, 'a', {3, 1, 3}), [1, 2.5, -3], ['a', ''], {"B": 'x'}, [{'b': {2, 1}, 'a': {}}, {}])
INSERT INTO t (k, tp, p, l) VALUES (51, (null, 'a'), {a: 1}, [])
INSERT INTO t (k, tp, p) VALUES (52, (1), {a: null})
INSERT INTO t (k, i, bi, bl, tx) VALUES (53, blobAsInt(0x), (bigint) 1, intAsBlob(7), (ascii) 'a')
INSERT INTO t (k, vi, bl, u) VALUES (54, (int) 5, now() , (timeuuid) 50554d6e-29bb-11e5-b345-feff819cdc9f) USING TIMESTAMP -5
DELETE FROM t WHERE k = 54
INSERT INTO t (k, tp, p, l, ve) VALUES (?, (?, 'a', ?), {a: ?}, ?, ?) <- 55 | 1 | {2, 1} | null | [{'b': {2, 1}, 'a': {}}] | [1.0, 2.0, 3.0]
SELECT * FROM t
SELECT JSON * FROM t WHERE k IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 17, 22, 30, 31, 34, 35, 40, 41, 42, 50, 53)
SELECT toJson(i) AS a, to_json(ts) AS b, toJson(ip) AS c, toJson(p) AS d, toJson(tx) AS e, toJson(bl) AS f FROM t
SELECT cast(bi AS text), cast(bo AS ascii), cast(da AS text), cast(de AS text), cast(do AS text), cast(f AS text), cast(ip AS text), cast(i AS text), cast(ti AS text), cast(ts AS text), cast(tu AS text), cast(u AS text), cast(vi AS text), cast(a AS text) FROM t
! INSERT INTO t (k, a) VALUES (0, 'é')
! INSERT INTO t (k, i) VALUES (0, 2147483648)
! INSERT INTO t (k, i) VALUES (0, '1')
! INSERT INTO t (k, i) VALUES (0, 1.0)
! INSERT INTO t (k, i) VALUES (0, 0x00000001)
! INSERT INTO t (k, ty) VALUES (0, 128)
! INSERT INTO t (k, si) VALUES (0, 32768)
! INSERT INTO t (k, bl) VALUES (0, 0xABC)
! INSERT INTO t (k, bl) VALUES (0, 'ab')
! INSERT INTO t (k, bl) VALUES (0, (int) 1)
! INSERT INTO t (k, bo) VALUES (0, 'true')
! INSERT INTO t (k, tx) VALUES (0, 1)
! INSERT INTO t (k, de) VALUES (0, NaN)
! INSERT INTO t (k, da) VALUES (0, '2023-02-29')
! INSERT INTO t (k, da) VALUES (0, '2023-2-1')
! INSERT INTO t (k, da) VALUES (0, '')
! INSERT INTO t (k, da) VALUES (0, -1)
! INSERT INTO t (k, da) VALUES (0, 4294967296)
! INSERT INTO t (k, da) VALUES (0, '+5881580-07-12')
! INSERT INTO t (k, ti) VALUES (0, '24:00:00')
! INSERT INTO t (k, ti) VALUES (0, '12:00')
! INSERT INTO t (k, ti) VALUES (0, '12:00:00.1234567890')
! INSERT INTO t (k, ti) VALUES (0, 86400000000000)
! INSERT INTO t (k, ts) VALUES (0, 'yesterday')
! INSERT INTO t (k, ts) VALUES (0, '2024-13-01')
! INSERT INTO t (k, ts) VALUES (0, '2024-1-1')
! INSERT INTO t (k, ts) VALUES (0, '2024-01-01 10')
! INSERT INTO t (k, ts) VALUES (0, 1.5)
! INSERT INTO t (k, du) VALUES (0, 1h1d)
! INSERT INTO t (k, du) VALUES (0, 1h1h)
! INSERT INTO t (k, du) VALUES (0, 1)
! INSERT INTO t (k, du) VALUES (0, '1h')
! INSERT INTO t (k, du) VALUES (0, 2147483648d)
! INSERT INTO t (k, du) VALUES (0, 9999999999h)
! INSERT INTO t (k, ip) VALUES (0, '1.2.3.4.5:')
! INSERT INTO t (k, tu) VALUES (0, 123e4567-e89b-42d3-a456-556642440000)
! INSERT INTO t (k, u) VALUES (0, '123e4567-e89b-42d3-a456-556642440000')
! INSERT INTO t (k, tu) VALUES (0, uuid())
! INSERT INTO t (k, tp) VALUES (0, (1, 'a', {1}, 2))
! INSERT INTO t (k, tp) VALUES (0, ('a'))
! INSERT INTO t (k, tp) VALUES (0, ())
! INSERT INTO t (k, tp) VALUES (0, (?, 'a')) <- unset
! INSERT INTO t (k, ve) VALUES (0, [1, 2])
! INSERT INTO t (k, ve) VALUES (0, [1, 2, null])
INSERT INTO t (k, ve) VALUES (0, [1, 2, ?]) <- 3.0
! INSERT INTO t (k, ve) VALUES (0, {1, 2, 3})
! INSERT INTO t (k, p) VALUES (0, {b: 'x'})
! INSERT INTO t (k, p) VALUES (0, {a: 'x'})
! INSERT INTO t (k, p) VALUES (0, {'a': 1})
! INSERT INTO t (k, p) VALUES (0, {})
! INSERT INTO t (k, p) VALUES (0, {a: ?}) <- unset
! INSERT INTO t (k, l) VALUES (0, [null])
! INSERT INTO t (k, l) VALUES (0, [?]) <- {}
! INSERT INTO t (k, l) VALUES (0, [{a: {1}}])
! INSERT INTO t (k, l) VALUES (0, {})
! INSERT INTO t (k, i) VALUES (0, ?) <- three
! INSERT INTO t (k, i) VALUES (0, (bigint) 1)
! INSERT INTO t (k, i) VALUES (0, (nothing) 1)
! INSERT INTO t (k, i) VALUES (0, blobAsInt(0x01))
! INSERT INTO t (k) VALUES (null)
! INSERT INTO t (k) VALUES (?) <- unset
! INSERT INTO t (k) VALUES (blobAsInt(0x))
SELECT * FROM t WHERE k = 0
INSERT INTO t JSON '{"k": 60, "a": "x", "bi": "12", "bl": "0x00ff", "bo": "TRUE", "da": "2024-01-02", "de": 1.50, "do": 1, "du": "1h30m", "f": "NaN", "ip": "::1", "i": -1, "si": "7", "tx": "a\n\"\u0001é/", "ti": "01:02:03", "ts": 1700000000000, "ty": 1, "vi": 123456789012345678901234567890}'
INSERT INTO t JSON '{"K": 61, "tp": [1, null, [2, 1]], "ve": [1, 2, 3], "p": {"A": 1, "\"B\"": "b"}, "l": [{"b": [1], "a": "[2, 3]"}], "de": "1.50", "ts": "2024-01-02 03:04:05.006Z", "u": "123e4567-e89b-42d3-a456-556642440000"}'
INSERT INTO t JSON '{"k": 62, "de": 1e3, "do": 1e-3, "f": 0.1, "i": "", "bo": false, "p": "{\"a\": 2}"}'
INSERT INTO t JSON '{"k": 60, "a": null, "i": 5}' DEFAULT UNSET
INSERT INTO t JSON ? DEFAULT NULL USING TTL ? <- '{"k": 63, "i": 5}' | 100
INSERT INTO t JSON :row DEFAULT UNSET <- '{"k": 63, "bi": 6}'
INSERT INTO t (k, i, l, tx) VALUES (fromJson('64'), from_json('null'), fromJson('[{"a": [1]}]'), fromJson(:text)) <- '"x"'
SELECT * FROM t WHERE k IN (60, 61, 62, 63, fromJson('64'))
SELECT JSON * FROM t WHERE k IN (60, 61, 62, 63, 64)
SELECT JSON k AS "Key", ttl(i), toJson(i) AS j, k + 1 FROM t WHERE k = 63
! INSERT INTO t JSON '{"i": 1}'
! INSERT INTO t JSON '{"i": 1}' DEFAULT UNSET
! INSERT INTO t JSON '{"k": 0, "other": 1}'
! INSERT INTO t JSON '{"k": 0, "\"I\"": 1}'
! INSERT INTO t JSON '{"k": 0, "i": 1.0}'
! INSERT INTO t JSON '{"k": 0, "i": 2147483648}'
! INSERT INTO t JSON '{"k": 0, "i": true}'
! INSERT INTO t JSON '{"k": 0, "tx": 1}'
! INSERT INTO t JSON '{"k": 0, "bl": "00"}'
! INSERT INTO t JSON '{"k": 0, "bl": ""}'
! INSERT INTO t JSON '{"k": 0, "bo": 1}'
! INSERT INTO t JSON '{"k": 0, "da": 1}'
! INSERT INTO t JSON '{"k": 0, "ti": 1}'
! INSERT INTO t JSON '{"k": 0, "ts": 1}'
! INSERT INTO t JSON '{"k": 0, "ts": 1.5}'
! INSERT INTO t JSON '{"k": 0, "vi": 1.5}'
! INSERT INTO t JSON '{"k": 0, "tp": [1]}'
! INSERT INTO t JSON '{"k": 0, "ve": [1, 2]}'
! INSERT INTO t JSON '{"k": 0, "l": [null]}'
! INSERT INTO t JSON '{"k": 0, "l": {}}'
! INSERT INTO t JSON '{"k": 0, "p": {"c": 1}}'
! INSERT INTO t JSON '{"k": 0'
refused: INSERT INTO t JSON '{"k": 0} and more'
! INSERT INTO t JSON '[1]'
! INSERT INTO t JSON 'null'
! INSERT INTO t JSON ''
! INSERT INTO t JSON ? <- null
! INSERT INTO t (k, i) VALUES (0, fromJson('"a"'))
! INSERT INTO t (k, i) VALUES (0, fromJson('{'))
! INSERT INTO t (k, i) VALUES (0, fromJson(1))
! SELECT fromJson(tx) FROM t
refused: INSERT INTO t (k, p) VALUES (0, (1, 'b'))
refused: INSERT INTO t (k, ip) VALUES (0, '127.1')
refused: INSERT INTO t (k, ty) VALUES (0, 0x01)
refused: INSERT INTO t (k, tp) VALUES (0, '1:a')
refused: INSERT INTO t JSON '{"k": 0, "ts": "now"}'
