CREATE TABLE n (k int PRIMARY KEY, ty tinyint, si smallint, i int, bi bigint, f float, d double, vi varint, de decimal, a ascii, tx text)
INSERT INTO n (k, ty, si, i, bi, f, d, vi, de, a, tx) VALUES (1, 100, 30000, 7, 9000000000, 1.5, 2.25, 12345678901234567890123, 10.125, 'ab', 'çd')
INSERT INTO n (k, ty, si, i, bi, f, d, vi, de, a, tx) VALUES (2, 100, -3, -2147483648, 9223372036854775807, 0.1, -2.5, -7, -0.50, '', 'hello')
INSERT INTO n (k, ty, si, i, bi, f, d, vi, de) VALUES (3, 3, 4, 5, 6, 7.7, 8.8, 9, 3)
INSERT INTO n (k) VALUES (4)
SELECT ty + ty, ty * si, si - i, i * i, i / ty, bi % i, bi + bi, ty + f, i / f, bi * f, f % f, d - f, vi * i, vi / bi, vi % si, vi + f, de + i, de * d, de / ty, de % si, de - vi, de / de FROM n
SELECT -ty, -si, - i, -bi, -f, -d, -vi, -de FROM n
SELECT i + 1, i + 1.5, i + 3000000000, ty + 1, f + 1, de + 0.1, 1 - i, 2 * (i + 1), (i + 1) * (i - 1) / 2, i + 1 * 2, i + (bigint) 1, i + (int) null FROM n
SELECT a + a, a + tx, tx + a, tx + '!', a + '!', a + 'é' FROM n
SELECT i + (int) ?, (text) ?, (int) :x FROM n WHERE k = ? <- 1 | 'a' | null | 1
! SELECT i + (int) ? FROM n <- unset
! SELECT i + ? FROM n <- 1
! SELECT i + null FROM n
! SELECT i + tx FROM n
! SELECT tx - tx FROM n
! SELECT -tx FROM n
! SELECT 1 FROM n
SELECT 1 + 1, 1.5 * 2, 'a' + 'b' FROM n WHERE k = 1
! SELECT (i) FROM n
SELECT (int) (i), (int) 1, (text) 'a', (bigint) 5, (varint) i, (blob) i, (list<int>) [], (map<int, text>) {1: tx} FROM n WHERE k = 1
! SELECT (bigint) i FROM n
! SELECT i / 0 FROM n
! SELECT de / 0 FROM n
! SELECT vi % 0 FROM n
SELECT f / 0, d % 0 FROM n
! SELECT de + NaN FROM n
SELECT [i, 1], {i, 1}, (i, tx), [[i], [1]], ((i, i), tx) FROM n WHERE k = 1
SELECT (tuple<int, text>) (1, 'a'), (tuple<int>) (i), (set<int>) {}, (map<int, int>) {}, (map<int, int>) {i: k, k: i}, (frozen<list<int>>) [1], (vector<int, 2>) [i, 1] FROM n WHERE k = 1
SELECT [i, null] FROM n
! SELECT {i: k} FROM n
! SELECT [1, 2] FROM n
! SELECT {1h} FROM n
refused: SELECT (set<int>) [1] FROM n
SELECT abs(ty), abs(si), abs(i), abs(bi), abs(f), abs(d), abs(vi), abs(de), round(i), round(f), round(d), round(de), round(vi) FROM n
SELECT exp(ty), exp(i), exp(f), exp(d), exp(de), log(si), log(bi), log(f), log(d), log10(i), log10(d) FROM n
SELECT exp(vi), log(vi), log10(vi), log(de), log10(de) FROM n WHERE k = 3
refused: SELECT log(de) FROM n WHERE k = 2
SELECT abs(-1), abs(-1.5) FROM n WHERE k = 1
! SELECT abs(tx) FROM n
! SELECT abs(i, i) FROM n
SELECT cast(i AS tinyint), cast(bi AS int), cast(f AS double), cast(d AS float), cast(d AS int), cast(f AS decimal), cast(d AS decimal), cast(vi AS bigint), cast(vi AS double), cast(de AS smallint), cast(de AS varint), cast(d AS varint), cast(i AS decimal), cast(i AS int), cast(cast(i AS float) AS text) FROM n
! SELECT cast(i AS varchar) FROM n
SELECT cast(tx AS varchar) FROM n
! SELECT cast(tx AS ascii) FROM n
! SELECT cast(tx AS int) FROM n
! SELECT cast(i AS boolean) FROM n
SELECT cast(i AS timestamp) FROM n
SELECT cast(bi AS date) FROM n WHERE k = 1
! SELECT cast(1 AS text) FROM n
SELECT cast_as_text(i) FROM n
SELECT k FROM n WHERE k = cast(1.5 AS int)
! SELECT k FROM n WHERE k = cast(1 AS int)
SELECT k FROM n WHERE k = cast((bigint) ? AS int) <- 2
INSERT INTO n (k, ty, bi, f, d, vi, de, tx) VALUES (5, 1 + 1, 2 * 3, 1 / 2, 1.0 / 4, 7 % 4, 1.5 + 1, 'a' + 'b')
! INSERT INTO n (k, i) VALUES (6, ? + 1) <- 1
INSERT INTO n (k, bi) VALUES (6, (bigint) ? * (bigint) ?) <- 2 | 3
INSERT INTO n (k, ty) VALUES (6, ? + 1) <- 2
INSERT INTO n (k, d, f, de, vi) VALUES (6, 1 + 2, 1.5 * 2, 1 + 2, 3000000000 * 3000000000)
INSERT INTO n (k, d, bi) VALUES (6, exp(1), abs(-5))
INSERT INTO n (k, si) VALUES (6, -(1 + 2))
INSERT INTO n (k, a) VALUES (6, mask_inner('abcd', 1, 1))
INSERT INTO n (k, tx, i) VALUES (6, toJson(5), mask_null(1))
INSERT INTO n (k, i) VALUES (6, mask_replace(?, ?)) <- 1 | 2
! INSERT INTO n (k, i) VALUES (6, collection_count([1, 2]))
INSERT INTO n (k, i) VALUES (6, collection_count({1, 2}))
INSERT INTO n (k, i) VALUES (6, collection_max((list<int>) ?)) <- [1, 2]
! INSERT INTO n (k, f) VALUES (6, similarity_cosine([1, 2], [1, 3]))
INSERT INTO n (k, f) VALUES (6, similarity_dot_product((vector<float, 2>) [1, 2], (vector<float, 2>) [1, 3]))
INSERT INTO n (k, bi) VALUES (6, token(1))
! INSERT INTO n (k, tx) VALUES (6, cast((int) 1 + (int) 2 AS text))
! INSERT INTO n (k, tx) VALUES (6, ? + ?) <- 'a' | 'b'
INSERT INTO n (k, bi) VALUES (6, 1 + 1)
INSERT INTO n (k, i) VALUES (6, (int) ? + 1) <- 1
INSERT INTO n (k, i) VALUES (7, -?) <- 1
! INSERT INTO n (k, i) VALUES (7, abs(?)) <- unset
! INSERT INTO n (k, i) VALUES (7, 1.5 + 1)
INSERT INTO n (k, tx) VALUES (7, cast(12 AS text))
SELECT * FROM n WHERE k IN (5, 6, 7)
DELETE FROM n WHERE k IN (5, 6, 7)
SELECT count(*), count(1), count(i), count(null), count('a'), count_rows(), min(i), max(tx), min(de) FROM n
SELECT sum(ty), sum(si), sum(i), sum(bi), sum(f), sum(d), sum(vi), sum(de) FROM n
SELECT avg(ty), avg(si), avg(i), avg(bi), avg(f), avg(d), avg(vi), avg(de) FROM n
SELECT k, count(*), sum(i), avg(f), avg(de), max(i), min(tx), writetime(i), (int) 1 FROM n WHERE k = 0
SELECT max(i) - min(i), sum(i + 1), cast(avg(cast(i AS double)) AS text), [max(i), min(i)], toJson(max(i)) AS j, max(writetime(i)) FROM n
! SELECT max(sum(i)) FROM n
! SELECT sum(tx) FROM n
! SELECT max(?) FROM n <- 1
! SELECT count() FROM n
SELECT intAsBlob(i), int_as_blob(1), blobAsText(textAsBlob(tx)), varcharAsBlob(tx), blob_as_varint(bigintAsBlob(bi)), blobAsVarchar(asciiAsBlob(a)) FROM n
! SELECT blobAsBigint(intAsBlob(i)) FROM n
! SELECT blobAsBlob(0x00) FROM n
! SELECT intAsBlob(bi) FROM n
SELECT token(k), token(i), token(1) FROM n
! SELECT token(tx) FROM n
! SELECT token(k, k) FROM n
SELECT mask_null(i), mask_default(i), mask_default(tx), mask_default(de), mask_replace(i, 0), mask_replace(tx, 'x'), mask_hash(tx), mask_hash(i, 'MD5'), mask_hash(i, null) FROM n
SELECT mask_inner(tx, 1, 1), mask_outer(tx, 1, 2, '#'), mask_inner(a, null, null), mask_outer(tx, -1, 99), mask_inner('secret', 2, null, null) FROM n
! SELECT mask_inner(tx, 1, 1, '##') FROM n
! SELECT mask_inner(i, 1, 1) FROM n
! SELECT mask_replace(i, 'x') FROM n
! SELECT mask_hash(i, 'nothing') FROM n
SELECT mask_default((date) null), timeuuidAsBlob(mask_default(minTimeuuid(5))), mask_default((uuid) null), mask_default((duration) null), mask_default((time) null), mask_default((tuple<int, text>) null), mask_default((set<int>) null), mask_default((vector<int, 2>) null), mask_default((boolean) null), mask_default((blob) null) FROM n WHERE k = 1
CREATE TABLE w (k int, ts timestamp, da date, ti time, tu timeuuid, du duration, v vector<float, 2>, PRIMARY KEY (k, ts)) WITH CLUSTERING ORDER BY (ts DESC)
INSERT INTO w (k, ts, da, ti, tu, du, v) VALUES (1, '2024-01-31 10:20:30.456Z', '2024-01-31', '10:20:30.456', 50554d6e-29bb-11e5-b345-feff819cdc9f, 1mo1d, [1, 2])
INSERT INTO w (k, ts, da, ti, tu, du, v) VALUES (1, '2024-01-31 10:50:00Z', '2023-03-31', '00:00:00', minTimeuuid('2024-01-01 00:00Z'), -2d, [-3, 0.5])
INSERT INTO w (k, ts, tu) VALUES (1, '2024-03-01 00:00:00Z', maxTimeuuid(1000))
INSERT INTO w (k, ts, da) VALUES (2, '1969-12-31 10:00:00Z', '1960-05-05')
SELECT toDate(ts), to_date(tu), toTimestamp(da), to_timestamp(tu), toUnixTimestamp(ts), toUnixTimestamp(da), to_unix_timestamp(tu), minTimeuuid(ts), max_timeuuid(ts), cast(tu AS date), cast(da AS timestamp), cast(ts AS date) FROM w
SELECT ts + du, ts - du, da + du, da - 1y1mo, ts + 1h30m, ts - 1ms, ts + 1mo25h FROM w
! SELECT da + 1h FROM w
! SELECT ts + 1us FROM w
! SELECT ti + 1h FROM w
! SELECT du + du FROM w
! SELECT toTimestamp(ts) FROM w
! SELECT toDate(da) FROM w
! SELECT dateOf(tu) FROM w
SELECT toUnixTimestamp(minTimeuuid(5)), toDate((timestamp) '2024-01-01 00:00Z') FROM w WHERE k = 2
! SELECT toUnixTimestamp('2024-01-01') FROM w
SELECT floor(ts, 1h), floor(ts, 1mo), floor(ts, 7d, '2024-01-01 00:00Z'), floor(ts, 1mo2d, '2020-01-15 00:00Z'), floor(tu, 1y), floor(da, 2mo), floor(da, 10d, '2023-01-01'), floor(ti, 15m), floor(ts, 0s) FROM w WHERE k = 1
! SELECT floor(ts, 1h) FROM w WHERE k = 2
! SELECT floor(ts, -1h) FROM w WHERE k = 1
! SELECT floor(ts, 1us) FROM w WHERE k = 1
! SELECT floor(da, 1h) FROM w WHERE k = 1
! SELECT floor(ti, 1d) FROM w WHERE k = 1
SELECT max(ts), min(ts) FROM w
SELECT count(now()), count(uuid()), count(currentTimestamp()), count(current_date()), count(currentTime()), count(current_timeuuid()) FROM w
SELECT ts FROM w WHERE k = 1 AND ts < currentTimestamp() - 1d AND ts > '2024-01-31 11:00Z' - 20m
SELECT ts FROM w WHERE k = 1 AND ts < toTimestamp(now())
SELECT ts FROM w WHERE k = 1 AND ts < 'now'
SELECT floor(ts, 1h), count(*) FROM w WHERE k = 1 GROUP BY floor(ts, 1h)
SELECT k, floor(ts, 1mo), count(*) FROM w WHERE k = 1 GROUP BY k, floor(ts, ?) <- 1mo
SELECT toDate(ts), count(*) FROM w GROUP BY k, toDate(ts)
! SELECT count(*) FROM w GROUP BY floor(ts, 1h)
! SELECT count(*) FROM w GROUP BY k, floor(da, 1d)
! SELECT count(*) FROM w GROUP BY k, minTimeuuid(ts)
! SELECT count(*) FROM w GROUP BY k, max(ts)
! SELECT count(*) FROM w GROUP BY k, floor(ts, du)
! SELECT count(*) FROM w GROUP BY k, ts + 1h
SELECT similarity_cosine(v, [1, 1]), similarity_euclidean([0, 0], v), similarity_dot_product(v, v), similarity_cosine(v, null), similarity_cosine([1, 0], [0, 1]) FROM w
SELECT similarity_euclidean(v, ?) FROM w <- [1.0, 1.0]
! SELECT similarity_cosine(v, [0, 0]) FROM w
! SELECT similarity_cosine(v, [1, 1, 1]) FROM w
! SELECT similarity_cosine(k, k) FROM w
! SELECT similarity_cosine(?, ?) FROM w <- null | null
