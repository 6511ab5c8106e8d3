RETURN EXISTS { (:Wngraph) }
