UNWIND ancestors AS ancestor
  WITH ancestor.a AS a, ancestor.subsumer AS subsumer, ancestor.up AS up, ancestor.height AS height,
       ancestor.depth AS depth, ancestor.icA AS icA, ancestor.ic AS ic
