# Neo4j with WordNet in it. Choose a password of 8 or more characters, without a slash:
#
#     export NEO4J_PASSWORD=...
#     docker compose up

services:
  neo4j:
    image: neo4j:5.26
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    # Neo4j writes out its data as it stops, and Compose would kill it after 10 s.
    stop_grace_period: 2m
    volumes:
      - neo4j-data:/data
    healthcheck:
      # The password goes by environment, which keeps it out of the list of processes.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"
      interval: 10s
      timeout: 20s
      retries: 12
      start_period: 30s

  # Loads WordNet and exits. If a graph is already there, it changes nothing.
  ingest:
    build: .
    command: [ingest, --to, "bolt://neo4j:7687"]
    environment:
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters}
    volumes:
      - wngraph-data:/data
    depends_on:
      neo4j:
        condition: service_healthy
    restart: "no"

volumes:
  neo4j-data:
  wngraph-data:
