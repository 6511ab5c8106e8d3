<fragments/meetings>
WITH *, <fragments/ic_key>
WITH *, a[icKey] AS icA, b[icKey] AS icB, coalesce(subsumer[icKey], 0.0) AS ic
