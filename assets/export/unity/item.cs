    [Serializable]
    public class $name
    {
$fields
        public static $name Mix($name first, $name second, float share)
        {
            return new $name
            {
$mixing            };
        }

        public $name Off()
        {
            var off = ($name)MemberwiseClone();
            off.$off;
            return off;
        }

        public void Pack(Vector4[] values, int at)
        {
            values[at] = new Vector4($vector_0);
            values[at + 1] = new Vector4($vector_1);
            values[at + 2] = new Vector4($vector_2);
        }
    }
