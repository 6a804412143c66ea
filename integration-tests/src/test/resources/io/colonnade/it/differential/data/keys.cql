-- Keywords as names, and composite keys with times.
CREATE TABLE "Kw" (key int, "from" int, json int, distinct int, ttl int, count int, writetime int, "a""b" int, date int, cast int, PRIMARY KEY (key, "from"))
INSERT INTO "Kw" (key, "from", json, distinct, ttl, count, writetime, "a""b", date, cast) VALUES (1,2,3,4,5,6,7,8,9,10)
SELECT json FROM "Kw"
SELECT json, distinct FROM "Kw"
SELECT json json FROM "Kw"
SELECT json distinct FROM "Kw"
SELECT distinct FROM "Kw"
SELECT distinct AS d, json AS j FROM "Kw"
SELECT json AS j FROM "Kw"
! SELECT distinct distinct FROM "Kw"
SELECT json (key, ttl) FROM "Kw"
! SELECT distinct (key) FROM "Kw"
! SELECT distinct(key) FROM "Kw"
accepted: SELECT json * ttl FROM "Kw"
SELECT json - ttl FROM "Kw"
SELECT json [ttl] FROM "Kw"
SELECT ttl, count, writetime, count(count), ttl(ttl), cast(cast AS text), date FROM "Kw"
SELECT JSON "a""b", "from" FROM "Kw"
SELECT "a""b" + 1, max("a""b"), writetime("a""b"), cast("from" AS text), ["from"] FROM "Kw"
! INSERT INTO "Kw" JSON '{"key":2,"from":1,"\"a\"\"b\"":1}'
INSERT INTO "Kw" JSON '{"key":3,"from":1,"\"a\"b\"":1}'
SELECT key, "a""b" FROM "Kw"
UPDATE "Kw" USING TTL 0 SET ttl = 1 WHERE key = 1 AND "from" = 2 IF json = 3
SELECT key FROM "Kw" WHERE key = :key AND "from" = :"From" LIMIT :ttl <- 1 | 2 | 3
! SELECT key FROM "Kw" WHERE key = :limit <- 1
! SELECT key FROM "Kw" WHERE key = :1 <- 1
! SELECT key FROM Kw
! SELECT key FROM "Kw" AS x
! SELECT key FROM "Kw" LIMIT 1 OFFSET 1
! SELECT key FROM "Kw" USING TIMEOUT 1s
! SELECT key FROM "Kw" BYPASS CACHE
! SELECT key FROM "Kw" WHERE key BETWEEN 1 AND 2
! SELECT key FROM "Kw" WHERE key <> 1
! SELECT key FROM "Kw" WHERE key == 1
! SELECT key FROM "Kw" WHERE key IS NULL
! SELECT key FROM "Kw" WHERE key IN (1,)
! SELECT key FROM "Kw" WHERE key IN 1
! SELECT key FROM "Kw" WHERE key IN [1]
SELECT key FROM "Kw" WHERE key IN ((1),(2))
! SELECT key FROM "Kw" WHERE (key) IN ((1),(2))
! SELECT key FROM "Kw" WHERE key = 1 ORDER BY "from" ANN OF [1]
! SELECT key FROM "Kw"; SELECT key FROM "Kw"
SELECT now() AS x FROM "Kw" WHERE key = 99
SELECT now(), uuid(), currentTimestamp(), current_date(), currenttime(), current_timeuuid(), to_date(now()) FROM "Kw" WHERE key = 99
! SELECT now(1) FROM "Kw"
! SELECT 1
CREATE TABLE cp (a int, b text, c timestamp, d timeuuid, v int, PRIMARY KEY ((a,b),c,d)) WITH CLUSTERING ORDER BY (c DESC, d ASC)
INSERT INTO cp (a,b,c,d,v) VALUES (1,'a','2020-01-01 00:10Z',min_timeuuid(0),1)
INSERT INTO cp (a,b,c,d,v) VALUES (1,'a','2020-01-01 00:50Z',max_timeuuid(0),2)
INSERT INTO cp (a,b,c,d,v) VALUES (1,'a','2020-01-01 01:10Z',50554d6e-29bb-11e5-b345-feff819cdc9f,3)
INSERT INTO cp (a,b,c,d,v) VALUES (2,'b',0,50554d6e-29bb-11e5-b345-feff819cdc9f,4)
SELECT floor(c, 1h), sum(v) FROM cp GROUP BY a, b, floor(c, 1h)
SELECT floor(c, 1h), sum(v) FROM cp WHERE a = 1 AND b = 'a' GROUP BY floor(c, ?) ORDER BY c ASC <- 1h
! SELECT sum(v) FROM cp GROUP BY a, b, floor(c, 1h), d
SELECT sum(v) FROM cp GROUP BY a, b, c, floor(d, 1h)
SELECT sum(v) FROM cp GROUP BY a, b, to_date(c)
SELECT sum(v) FROM cp GROUP BY a, b, floor(floor(c, 1m), 1h)
SELECT sum(v) FROM cp GROUP BY a, b, floor(c, ?) <- NULL
! SELECT sum(v) FROM cp GROUP BY a
SELECT sum(v) FROM cp WHERE a = 1 GROUP BY b ALLOW FILTERING
! SELECT v FROM cp WHERE a = 1
SELECT v FROM cp WHERE b = 'a' ALLOW FILTERING
SELECT v FROM cp WHERE a IN (1,2) AND b > 'a' ALLOW FILTERING
SELECT v FROM cp WHERE token(a,b) = token(1,'a')
! SELECT v FROM cp WHERE token(b,a) > 0
! SELECT v FROM cp WHERE token(a) > 0
! SELECT v FROM cp WHERE token(a,b) > token(1)
SELECT v FROM cp WHERE token(a,b) > token(?,?) AND a = ? ALLOW FILTERING <- 1 | 'a' | 2
! SELECT v FROM cp WHERE (a,b) = (1,'a')
SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c > '2020-01-01 01:00Z' - 30m
SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c > (timestamp) '2020-01-01 01:00Z' - 30m
SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c < current_timestamp() - 1d
! SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c < to_timestamp(now()) - ? <- 1d
! SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c < current_date()
! SELECT v FROM cp WHERE a = 1 AND b = 'a' AND c < now()
SELECT v FROM cp WHERE d > max_timeuuid('1970-01-01') AND d < now() ALLOW FILTERING
SELECT v FROM cp WHERE d > min_timeuuid(?) ALLOW FILTERING <- 5
! SELECT v FROM cp WHERE d > minTimeuuid(null) ALLOW FILTERING
! SELECT v FROM cp WHERE d = uuid() ALLOW FILTERING
! SELECT v FROM cp WHERE d > '2020-01-01' ALLOW FILTERING
! SELECT v FROM cp WHERE a = 1 AND b = 'a' ORDER BY c ASC, d ASC
SELECT v FROM cp WHERE a IN (1,2) AND b IN ('a','b') ORDER BY c ASC, d DESC LIMIT 3
! SELECT DISTINCT a FROM cp
SELECT DISTINCT b, a, a + 1 FROM cp
SELECT DISTINCT a FROM cp WHERE a = 1 AND b IN ('a','b')
TRUNCATE cp
SELECT count(*), max(v), avg(v), sum(v), a FROM cp
