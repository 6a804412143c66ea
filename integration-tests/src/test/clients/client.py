"""Uses a server through the stock Python driver, and prints what it finds.

Usage: client.py HOST PORT KEYSPACE
"""

import logging
import sys
import warnings

from cassandra import ConsistencyLevel, InvalidRequest
from cassandra.cluster import EXEC_PROFILE_DEFAULT, Cluster, ExecutionProfile
from cassandra.query import BatchStatement, SimpleStatement

host, port, keyspace = sys.argv[1:]
logging.basicConfig(level=logging.ERROR)
# The driver sets this off itself when it reads a trace.
warnings.filterwarnings("ignore", "ResultSet indexing support")
profile = ExecutionProfile(consistency_level=ConsistencyLevel.QUORUM, request_timeout=60)

with Cluster(
    [host],
    port=int(port),
    execution_profiles={EXEC_PROFILE_DEFAULT: profile},
    connect_timeout=60,
    control_connection_timeout=60,
) as cluster:
    session = cluster.connect(keyspace)
    print("protocol", cluster.protocol_version)
    print("nodes", sum(1 for node in cluster.metadata.all_hosts() if node.is_up))
    print("replicas", len(cluster.metadata.get_replicas(keyspace, b"python")))

    table = cluster.metadata.keyspaces[keyspace].tables["line"]
    print("key", *(column.name for column in table.primary_key))
    print("columns", *sorted(table.columns))

    insert = session.prepare("INSERT INTO line (k, c, note, tags) VALUES (?, ?, ?, ?)")
    batch = BatchStatement()
    for c in range(25):
        batch.add(insert, ("python", c, "é" * 500, {"b", "a"}))
    session.execute(batch)

    select = session.prepare("SELECT c, note, tags FROM line WHERE k = ?").bind(["python"])
    select.fetch_size = 10
    result = session.execute(select)
    pages = [result.current_rows]
    while result.has_more_pages:
        result.fetch_next_page()
        pages.append(result.current_rows)
    last = pages[-1][-1]
    print("pages", *map(len, pages))
    print("last", last.c, last.note == "é" * 500 and "intact", *last.tags)

    claim = session.prepare("INSERT INTO line (k, c, note) VALUES (?, 0, ?) IF NOT EXISTS")
    for name in ("ann", "bob"):
        outcome = session.execute(claim, ("python claim", name))
        print("claim", "applied" if outcome.was_applied else "held by " + outcome.one().note)

    try:
        session.execute("SELECT nothing FROM line")
    except InvalidRequest:
        print("error invalid")

    # What cqlsh asks at start-up, and for DESCRIBE, TRACING ON and LIST ROLES.
    (local,) = session.execute("select * from system.local where key = 'local'")
    print("versions", local.release_version, local.cql_version)
    for subject in ("KEYSPACES", "TABLES"):
        listed = session.execute(SimpleStatement("DESC %s;" % subject, fetch_size=2))
        print("described", *(row.type for row in listed if row.keyspace_name == keyspace))
    print("described", session.execute("DESC line;").one().create_statement.split(" (")[0])
    print("described", *session.execute("DESC CLUSTER;").column_names)
    trace = session.execute("SELECT c FROM line LIMIT 1", trace=True).get_query_trace(60)
    print("traced", trace.parameters["query"], len(trace.events) > 0)
    print("roles", *cluster.metadata.keyspaces["system_auth"].tables["roles"].columns)
