CASE measure
    WHEN 'lin' THEN <formulas/lin>
    WHEN 'jcn' THEN <formulas/jcn>
    WHEN 'res' THEN ic
    WHEN 'wup' THEN <formulas/wup>
    WHEN 'lch' THEN <formulas/lch>
    WHEN 'path' THEN <formulas/path>
  END
