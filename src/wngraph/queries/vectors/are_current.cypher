RETURN EXISTS { (info:WngraphInfo) WHERE info.vectorsOf = info.fingerprint }
