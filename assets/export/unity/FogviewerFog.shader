Shader "Fogviewer/Fog"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        ZWrite Off ZTest Always Cull Off

        Pass
        {
            Name "Fog"

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vert
            #pragma fragment Fragment
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/EntityLighting.hlsl"
            #include "fog.hlsl"

            float4 Fragment(Varyings input) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
                float4 color = SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_PointClamp, input.texcoord);
                float depth = SampleSceneDepth(input.texcoord);
                bool isSky = depth == UNITY_RAW_FAR_CLIP_VALUE;
                #if !UNITY_REVERSED_Z
                    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
                #endif
                float3 place = ComputeWorldSpacePosition(input.texcoord, depth, UNITY_MATRIX_I_VP);
                float3 eye = _WorldSpaceCameraPos;
                if (unity_OrthoParams.w > 0.5)
                    eye = fogviewer_orthographic_eye(eye, GetViewForwardDir(), place);
                // At an end distance, things fade into the picture that URP keeps of the skybox.
                float4 coded = SAMPLE_TEXTURECUBE_LOD(_GlossyEnvironmentCubeMap, sampler_GlossyEnvironmentCubeMap, place - eye, 0);
                float3 sky = DecodeHDREnvironment(coded, _GlossyEnvironmentCubeMap_HDR);
                float3 end = isSky ? place - eye : place;
                FogviewerAir air = fogviewer_air_of_pixel(fogviewer_settings(), eye, end, isSky, sky, input.positionCS.xy);
                return float4(fogviewer_through(air, color.rgb), color.a);
            }
            ENDHLSL
        }
    }
}
