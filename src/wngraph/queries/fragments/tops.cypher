CALL (a, subsumer, up) {  // Below the virtual root are the tops of its part of speech.
    WITH * WHERE subsumer IS NOT NULL RETURN subsumer AS start, up AS above
    UNION ALL
    MATCH (info:WngraphInfo) WHERE subsumer IS NULL
    WITH CASE a.pos WHEN 'n' THEN [0, info.sizes[0]] ELSE [info.sizes[0], info.sizes[0] + info.sizes[1]] END AS span
    MATCH (top:Wngraph) WHERE span[0] <= top.number < span[1] AND top.depth = 1
    RETURN top AS start, up + 1 AS above
  }
